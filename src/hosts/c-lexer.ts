/** Just enough of the C family's lexical grammar to find its comments and string literals. */
import { lineEndAt, type Range } from "../ir/document.js";

export interface Lexeme extends Range {
  readonly kind: "comment" | "string" | "raw-string";
  /** Without the markers, or the quotes and delimiters. */
  readonly inside: Range;
}

const OPENER = /\/[/*]|["']/g;
const RAW_OPENER = /(?<=(?<![\w])(?:u8|[uUL])?R)"([^\s()\\]{0,16})\(/y;

/** The comments and string literals of a source, in order. */
export function* lexemesOf(text: string): Generator<Lexeme> {
  const opener = new RegExp(OPENER);
  for (let match = opener.exec(text); match; match = opener.exec(text)) {
    const start = match.index;
    const lexeme = lexemeAt(text, start, match[0]);
    if (typeof lexeme === "number") opener.lastIndex = lexeme;
    else {
      opener.lastIndex = lexeme.end;
      yield lexeme;
    }
  }
}

/** The lexeme that starts here, or else the offset at which to go on. */
function lexemeAt(text: string, start: number, opener: string): Lexeme | number {
  const closedBy = (kind: Lexeme["kind"], from: number, closer: string): Lexeme => {
    const close = text.indexOf(closer, from);
    const inside = { start: from, end: close < 0 ? text.length : close };
    return { kind, start, end: close < 0 ? text.length : close + closer.length, inside };
  };
  if (opener === "/*") return closedBy("comment", start + 2, "*/");
  if (opener === "//") {
    const end = lineEndAt(text, start);
    return { kind: "comment", start, end, inside: { start: start + 2, end } };
  }
  RAW_OPENER.lastIndex = start;
  const raw = RAW_OPENER.exec(text);
  if (raw) return closedBy("raw-string", RAW_OPENER.lastIndex, `)${raw[1]}"`);
  // A digit separator, as in 1'000.
  if (opener === "'" && /(?<!\w)\d[\w']*$/.test(text.slice(Math.max(0, start - 32), start))) return start + 1;
  let end = start + 1;
  while (end < text.length && text[end] !== opener && text[end] !== "\n") {
    end += text[end] !== "\\" ? 1 : text[end + 1] === "\r" ? 3 : 2;
  }
  // An apostrophe in `#error` or in skipped code is never closed.
  if (text[end] !== opener) return start + 1;
  return opener === "'" ? end + 1 : { kind: "string", start, end: end + 1, inside: { start: start + 1, end } };
}
