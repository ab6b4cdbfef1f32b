const BYTE_ORDER_MARK = "\xef\xbb\xbf";

/** Where a text of one character a byte starts, past any byte order mark. */
export function startOfText(text: string): number {
  return text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
}

/** With blanks for a byte order mark, so that offsets stay. */
export function withBlankMark(text: string): string {
  const start = startOfText(text);
  return " ".repeat(start) + text.slice(start);
}
