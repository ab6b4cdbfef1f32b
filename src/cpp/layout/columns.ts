/** Lines and columns, as an editor shows them. */
import { isBreak, lineStartOf } from "../../text/lines.js";

const TAB = 0x09;

export function hasLineBreak(text: string, from = 0, to = text.length): boolean {
  for (let at = from; at < to; at++) if (isBreak(text.charCodeAt(at))) return true;
  return false;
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
  return advance(0, text.slice(lineStartOf(text, offset), offset), tabWidth);
}
