/** Lines end in LF, CRLF or CR. */

export const isBreak = (code: number): boolean => code === 0x0a || code === 0x0d;

export function lineStartOf(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && !isBreak(text.charCodeAt(start - 1))) start--;
  return start;
}

/** Before the line's break. */
export function lineEndOf(text: string, offset: number): number {
  let end = offset;
  while (end < text.length && !isBreak(text.charCodeAt(end))) end++;
  return end;
}

export function nextLineOf(text: string, offset: number): number {
  const end = lineEndOf(text, offset);
  return Math.min(text.length, end + (text.startsWith("\r\n", end) ? 2 : 1));
}

export function previousLineOf(text: string, lineStart: number): number {
  return lineStartOf(text, Math.max(0, lineStart - (text.endsWith("\r\n", lineStart) ? 2 : 1)));
}

const BLANKS = /[ \t]*/y;

/** The blanks that start the line of an offset. */
export function indentationAt(text: string, offset: number): string {
  BLANKS.lastIndex = lineStartOf(text, offset);
  return BLANKS.exec(text)?.[0] ?? "";
}
