/** Lines and columns, as an editor shows them. */

const TAB = 0x09;
const LF = 0x0a;
const CR = 0x0d;
const BLANKS = /[ \t]*/y;

const endsLine = (code: number): boolean => code === LF || code === CR;

export function lineStart(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && !endsLine(text.charCodeAt(start - 1))) start--;
  return start;
}

/** Where the line's own text ends. */
export function lineEnd(text: string, offset: number): number {
  let end = offset;
  while (end < text.length && !endsLine(text.charCodeAt(end))) end++;
  return end;
}

export function hasLineBreak(text: string, from = 0, to = text.length): boolean {
  for (let at = from; at < to; at++) if (endsLine(text.charCodeAt(at))) return true;
  return false;
}

/** The blanks that start the line of an offset. */
export function indentationAt(text: string, offset: number): string {
  BLANKS.lastIndex = lineStart(text, offset);
  return BLANKS.exec(text)?.[0] ?? "";
}

/** The column after a piece of a line. A character of UTF-8 counts once. */
export function advance(column: number, piece: string, tabWidth: number): number {
  let reached = column;
  for (let at = 0; at < piece.length; at++) {
    const code = piece.charCodeAt(at);
    if (code === TAB) reached += tabWidth - (reached % tabWidth);
    else if (code < 0x80 || code >= 0xc0) reached++;
  }
  return reached;
}

/** From 0. */
export function columnAt(text: string, offset: number, tabWidth: number): number {
  return advance(0, text.slice(lineStart(text, offset), offset), tabWidth);
}
