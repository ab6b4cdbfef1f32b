/** The backslashes that continue a macro. */
import type { Edit } from "../../text/edits.js";
import { lineEndOf, lineStartOf } from "../../text/lines.js";
import type { Range } from "../../text/ranges.js";
import { columnAt } from "./columns.js";
import type { Revision } from "./revision.js";

/** The most lines that are changed only to align their backslashes. */
const MOST_MOVED = 12;

/** The blanks before each backslash that ends a line. */
function paddingsIn(text: string, { start, end }: Range): Range[] {
  return Array.from(text.slice(start, end).matchAll(/(?<![ \t])[ \t]+(?=\\[\r\n])/g), ({ index, 0: blanks }) => ({
    start: start + index,
    end: start + index + blanks.length,
  }));
}

/** The column in which most backslashes of a macro stand, if its author aligns them. */
export function backslashColumn(text: string, macro: Range, tabWidth: number): number | undefined {
  const paddings = paddingsIn(text, macro);
  const columns = paddings.map(({ end }) => columnAt(text, end, tabWidth)).sort((a, b) => a - b);
  const median = columns[columns.length >> 1];
  const isShared = columns.filter((column) => column === median).length > columns.length / 2;
  return isShared && paddings.some(({ start, end }) => end - start > 1) ? median : undefined;
}

/** Puts the backslash of each changed line of a macro back in its column. In a short macro, that moves where a line needs it to. */
export function alignedBackslashes(revision: Revision, macro: Range, old: number, tabWidth: number): Edit[] {
  const { text } = revision;
  const paddings = paddingsIn(text, macro);
  const isChanged = ({ start, end }: Range) =>
    revision.changesAt(lineStartOf(text, start) + 1, lineEndOf(text, end)).length > 0;
  const needed = paddings.filter(isChanged).map(({ start }) => columnAt(text, start, tabWidth) + 1);
  const column = paddings.length <= MOST_MOVED ? Math.max(old, ...needed) : old;
  return paddings.flatMap(({ start, end }) => {
    if (!(column > old || isChanged({ start, end })) || columnAt(text, end, tabWidth) === column) return [];
    const room = Math.max(1, column - columnAt(text, start, tabWidth));
    const isTabbed = text[end - 1] === "\t" && column % tabWidth === 0;
    return [{ start, end, text: isTabbed ? "\t".repeat(Math.ceil(room / tabWidth)) : " ".repeat(room) }];
  });
}
