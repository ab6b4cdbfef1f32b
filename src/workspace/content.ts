import { isUtf8 } from "node:buffer";
import { Refusal } from "../engine/errors.js";
import type { Edit } from "../text/edits.js";

/** A file as the analysers read it, and the way back to its bytes. All but `readable` give one character a byte. */
export interface Content {
  /** ASCII characters in it are the file's own, never part of a wider one. */
  readonly text: string;
  /** Turns a piece of `text`, or of its migration, into the bytes to store. Absent where they are the same. */
  readonly encode?: (piece: string) => string;
  /** Turns such a piece into Unicode, for people. */
  readonly readable: (piece: string) => string;
}

const HIGH_BYTES = /[\x80-\xff]+/g;
const bytesOf = (piece: string) => Buffer.from(piece, "latin1");

/** Unicode text as UTF-8, one character a byte. */
export function asBytes(unicode: string): string {
  return Buffer.from(unicode).toString("latin1");
}

/** Reads what is valid UTF-8 as that, and the rest as Latin-1. */
export function asUnicode(piece: string): string {
  return piece.replace(HIGH_BYTES, (run) => (isUtf8(bytesOf(run)) ? bytesOf(run).toString() : run));
}

export function isUtf16(bytes: Buffer): boolean {
  return bytes.length >= 2 && [0xfffe, 0xfeff].includes(bytes.readUInt16BE(0));
}

/** The analysers get UTF-8. The byte order mark stays, as that of UTF-8. */
function utf16Content(bytes: Buffer): Content {
  const inFileOrder = (units: Buffer) => (bytes[0] === 0xfe ? Buffer.from(units).swap16() : units);
  const encode = (piece: string) => inFileOrder(Buffer.from(bytesOf(piece).toString(), "utf16le")).toString("latin1");
  const text = bytes.length % 2 === 0 ? asBytes(inFileOrder(bytes).toString("utf16le")) : "";
  if (encode(text) !== bytes.toString("latin1")) throw new Refusal("starts as UTF-16, but is not valid UTF-16");
  return { text, encode, readable: asUnicode };
}

const SHIFT_JIS_PAIR = /[\x81-\x9f\xe0-\xfc][\x40-\x7e\x80-\xfc]/g;
// No Shift-JIS text holds this byte.
const MASKED_BACKSLASH = "\xff";

/** The second byte of a Shift-JIS character may be a backslash, which would escape a quote or a line's end. */
function shiftJisContent(bytes: Buffer, stored: string): Content | undefined {
  // Kana and the common kanji start with bytes that are no letters in Latin-1.
  if (!/[\x81-\x9f]/.test(stored)) return undefined;
  try {
    new TextDecoder("shift_jis", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
  const decoder = new TextDecoder("shift_jis");
  const encode = (piece: string) => piece.replaceAll(MASKED_BACKSLASH, "\\");
  const text = stored.replace(SHIFT_JIS_PAIR, (pair) => pair.replace("\\", MASKED_BACKSLASH));
  return { text, encode, readable: (piece) => decoder.decode(bytesOf(encode(piece))) };
}

export function contentOf(bytes: Buffer): Content {
  if (isUtf16(bytes)) return utf16Content(bytes);
  const text = bytes.toString("latin1");
  return (isUtf8(bytes) ? undefined : shiftJisContent(bytes, text)) ?? { text, readable: asUnicode };
}

/** A whole file as Unicode, without its byte order mark. */
export function unicodeOf(bytes: Buffer): string {
  const { text, readable } = contentOf(bytes);
  return readable(text).replace(/^\ufeff/, "");
}

export function storedBytes({ encode }: Content, text: string): Buffer {
  return bytesOf(encode ? encode(text) : text);
}

/** The file's bytes, and the edits of them that equal these edits of its text. */
export function asStored({ text, encode }: Content, edits: readonly Edit[]): { text: string; edits: readonly Edit[] } {
  if (!encode) return { text, edits };
  let position = 0;
  let stored = 0;
  const advanceTo = (offset: number) => {
    stored += encode(text.slice(position, offset)).length;
    position = offset;
    return stored;
  };
  const moved = edits.map((edit) => ({
    start: advanceTo(edit.start),
    end: advanceTo(edit.end),
    text: encode(edit.text),
  }));
  return { text: encode(text), edits: moved };
}
