import { isUtf8 } from "node:buffer";

export interface Range {
  readonly start: number;
  readonly end: number;
}

export interface Directive extends Range {
  readonly name: string;
  /** Where the text after the directive's name begins. */
  readonly restStart: number;
}

export interface Masked {
  /** The text with comments, the insides of literals and high bytes blanked. Offsets are unchanged. */
  readonly code: string;
  readonly comments: readonly Range[];
  readonly directives: readonly Directive[];
}

const SPACE = 0x20;
const BYTE_ORDER_MARK = "\xef\xbb\xbf";

export function contains(outer: Range, inner: Range): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function maskSource(text: string): Masked {
  const bytes = Buffer.from(text, "latin1");
  const isEscape = isUtf8(bytes) ? () => true : (at: number) => !isShiftJisLead(text.charCodeAt(at - 1));
  const comments: Range[] = [];
  const next = /\/[/*]|["']|[\x80-\xff]+/g;
  for (let match = next.exec(text); match; match = next.exec(text)) {
    const { index: start, 0: found } = match;
    let end = next.lastIndex;
    if (found === "//" || found === "/*") {
      end = found === "//" ? lineCommentEnd(text, start, isEscape) : endAfter(text, "*/", end);
      comments.push({ start, end });
      bytes.fill(SPACE, start, end);
    } else if (found === '"' || found === "'") end = maskLiteral(text, bytes, start, isEscape);
    else bytes.fill(start === 0 && found === BYTE_ORDER_MARK ? " " : "_", start, end);
    next.lastIndex = end;
  }
  const code = bytes.toString("latin1");
  return { code, comments, directives: directivesIn(code) };
}

function directivesIn(code: string): Directive[] {
  const directives: Directive[] = [];
  const directive = /(#[ \t]*(\w*))(?:.*\\\r?\n)*.*/y;
  for (let hash = code.indexOf("#"); hash >= 0; hash = code.indexOf("#", hash + 1)) {
    let start = hash;
    while (code[start - 1] === " " || code[start - 1] === "\t") start--;
    if (start > 0 && code[start - 1] !== "\n" && code[start - 1] !== "\r") continue;
    directive.lastIndex = hash;
    const [, head = "", name = ""] = directive.exec(code) ?? [];
    directives.push({ start, end: directive.lastIndex, name, restStart: hash + head.length });
    hash = directive.lastIndex - 1;
  }
  return directives;
}

/** In Shift-JIS the second byte of a character can look like a backslash. */
function isShiftJisLead(byte: number): boolean {
  return (byte >= 0x81 && byte <= 0x9f) || (byte >= 0xe0 && byte <= 0xfc);
}

function endAfter(text: string, terminator: string, from: number): number {
  const at = text.indexOf(terminator, from);
  return at < 0 ? text.length : at + terminator.length;
}

function lineCommentEnd(text: string, start: number, isEscape: (at: number) => boolean): number {
  for (let newline = text.indexOf("\n", start); newline >= 0; newline = text.indexOf("\n", newline + 1)) {
    const end = text[newline - 1] === "\r" ? newline - 1 : newline;
    if (text[end - 1] !== "\\" || !isEscape(end - 1)) return end;
  }
  return text.length;
}

function maskLiteral(text: string, bytes: Buffer, start: number, isEscape: (at: number) => boolean): number {
  const quote = text[start];
  const word = /\w/.test(text[start - 1] ?? "") ? /[\w']+$/.exec(text.slice(Math.max(0, start - 24), start))?.[0] : "";
  if (quote === "'" && /^\d/.test(word ?? "")) return start + 1;
  const raw =
    quote === '"' && /^(?:u8|[uUL])?R$/.test(word ?? "") && /^"([^\s()\\]*)\(/.exec(text.slice(start, start + 18));
  if (raw) {
    const end = endAfter(text, `)${raw[1]}"`, start);
    bytes.fill(SPACE, start - (word?.length ?? 0), start).fill(SPACE, start + 1, end - 1);
    return end;
  }
  for (let at = start + 1; at < text.length && text[at] !== "\n"; at++) {
    if (text[at] === "\\" && isEscape(at)) at += text[at + 1] === "\r" ? 2 : 1;
    else if (text[at] === quote) {
      bytes.fill(SPACE, start + 1, at);
      return at + 1;
    }
  }
  // An apostrophe in prose, as in `#error`.
  bytes[start] = SPACE;
  return start + 1;
}
