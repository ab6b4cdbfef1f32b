/** The comments at the ends of lines that their author has aligned. */
import { tokensOf } from "../../text/c-lexer.js";
import type { Edit } from "../../text/edits.js";
import { lineEndOf, lineStartOf, nextLineOf, previousLineOf } from "../../text/lines.js";
import type { Range } from "../../text/ranges.js";
import { columnAt } from "./columns.js";
import type { Revision } from "./revision.js";

/** The spaces between the code of a line and the comment that ends it. */
function paddingIn(text: string, lineStart: number): Range | undefined {
  const [code, comment] = tokensOf(text, lineStart, lineEndOf(text, lineStart)).slice(-2);
  return code && comment?.kind === "comment" && /^ +$/.test(text.slice(code.end, comment.start))
    ? { start: code.end, end: comment.start }
    : undefined;
}

/** Puts the comment of each changed line of a statement back in the column that it shared with a neighbour. */
export function alignedComments(revision: Revision, { start, end }: Range, tabWidth: number): Edit[] {
  const { text, original, inOriginal } = revision;
  const edits: Edit[] = [];
  for (let line = lineStartOf(text, start); line < end; line = nextLineOf(text, line)) {
    const padding = revision.changesAt(line, lineEndOf(text, line)).length > 0 ? paddingIn(text, line) : undefined;
    // A line that two statements share belongs to the last.
    if (!padding || padding.start > end || padding.start <= start || revision.hasNewText(padding.end, padding.end + 1))
      continue;
    const old = inOriginal(padding.end);
    const [column, oldLine] = [columnAt(original, old, tabWidth), lineStartOf(original, old)];
    const neighbours = [oldLine > 0 ? previousLineOf(original, oldLine) : [], nextLineOf(original, old)].flat();
    const isShared = neighbours.some((each) => {
      const other = paddingIn(original, each);
      return other && columnAt(original, other.end, tabWidth) === column;
    });
    const room = column - columnAt(text, padding.start, tabWidth);
    if (isShared && room > 0 && room !== padding.end - padding.start)
      edits.push({ ...padding, text: " ".repeat(room) });
  }
  return edits;
}
