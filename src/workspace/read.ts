import { closeSync, constants, fstatSync, openSync, readSync, statSync } from "node:fs";
import { checkSize } from "../engine/limits.js";
import type { Language } from "../engine/source.js";
import { type Content, contentOf, isUtf16 } from "./content.js";
import { PassedOver } from "./problem.js";

// Opening a FIFO would wait for a writer, and a link may lead anywhere.
const OPEN_FLAGS = constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW;
const BINARY_PROBE = 8000;

/** Room for most files, to read one after another into. */
export const scratchBuffer = (): Buffer => Buffer.allocUnsafe(2 ** 20);

/** The bytes of an open file. They go into `scratch` if they fit, and then last only until its next use. */
export function readAll(file: number, size: number, scratch?: Buffer): Buffer {
  const bytes = scratch && size <= scratch.length ? scratch : Buffer.allocUnsafe(size);
  let length = 0;
  for (let count = -1; count !== 0 && length < size; length += count) {
    count = readSync(file, bytes, length, size - length, length);
  }
  return bytes.subarray(0, length);
}

/** The bytes of a regular file. The path's last part must not be a link. */
export function readBytes(path: string, language: Language, scratch?: Buffer): Buffer {
  const file = openSync(path, OPEN_FLAGS);
  try {
    const stats = fstatSync(file);
    if (!stats.isFile()) throw new PassedOver("skipped", "not a regular file");
    checkSize(stats.size, language);
    return readAll(file, stats.size, scratch);
  } finally {
    closeSync(file);
  }
}

const CONFLICT_START = /^(?:\xef\xbb\xbf)?<{7}/m;

function hasConflictMarkers(text: string): boolean {
  // A search for a line's start is slow, so the rare marker is looked for first.
  let position = /<<<<<<</.test(text) ? text.search(CONFLICT_START) : -1;
  for (const marker of ["\n=======", "\n>>>>>>>"]) if (position >= 0) position = text.indexOf(marker, position);
  return position >= 0;
}

/** The content of bytes that are fit to migrate. */
export function sourceContent(bytes: Buffer): Content {
  if (!isUtf16(bytes) && bytes.subarray(0, BINARY_PROBE).includes(0)) throw new PassedOver("skipped", "a binary file");
  const content = contentOf(bytes);
  if (hasConflictMarkers(content.text)) throw new PassedOver("conflict", "it has conflict markers; resolve them first");
  return content;
}

/** 0 for a file that cannot be looked at; reading it says why. */
export function sizeOfFile(path: string): number {
  try {
    return statSync(path).size;
  } catch {
    return 0;
  }
}
