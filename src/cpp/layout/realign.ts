import { columnAt } from "./columns.js";
import type { Draft } from "./draft.js";
import type { FileStyle } from "./file-style.js";
import type { Revision } from "./revision.js";
import { isCloser, isOpener } from "./shape.js";

/** What an author may align the next token with. */
const LEADS_OPERAND = /^(?:[,?]|[-+|&]?=|return)$/;

/** Moves each continuation line along with the bracket or the operand that it was aligned with. */
export function realign(draft: Draft, { original, inOriginal }: Revision, style: FileStyle): void {
  const { tabWidth, continuationIndent } = style;
  const oldColumn = (offset: number) => columnAt(original, offset, tabWidth);

  /** Where the token stood, and where what followed its opener did: an edit may have come between the two. */
  function oldColumnsOf(index: number): number[] {
    const own = inOriginal(draft.at(index).start);
    const before = draft.tokens[index - 1];
    if (!before || !isOpener(before) || draft.startsLine(index)) return [oldColumn(own)];
    const opener = original.indexOf(before.text, inOriginal(before.start));
    return opener < 0 ? [] : [oldColumn(own), oldColumn(opener) + 1 + draft.gap(index).length];
  }

  /** For the statement and each open bracket, the tokens that a later line may be aligned with. */
  const anchors: number[][] = [[0]];
  let columns = draft.columns();
  for (let index = 1; index < draft.tokens.length; index++) {
    const [before, token] = [draft.at(index - 1), draft.at(index)];
    if (isOpener(before)) anchors.push([]);
    // Only the first item of a list is an anchor for those after it.
    if (before.text === ",") anchors.at(-1)?.splice(1);
    if (draft.startsLine(index) && token.kind !== "directive") {
      const column = columns[index] as number;
      const candidates = anchors.flat().reverse();
      const movedBy = (indent: number) => {
        const anchor = candidates.find((each) => oldColumnsOf(each).includes(column - indent));
        return anchor === undefined ? undefined : (columns[anchor] as number) + indent;
      };
      const isHanging = column === (columns[0] as number) + continuationIndent && !style.aligns;
      const moved = isHanging ? column : (movedBy(0) ?? movedBy(continuationIndent) ?? column);
      if (moved !== column) {
        draft.breakBefore(index, moved);
        columns = draft.columns();
      }
    }
    const level = anchors.at(-1) as number[];
    const isAnchor = isOpener(before) || LEADS_OPERAND.test(before.text) || token.text === "?" || token.text === "<<";
    if (token.kind !== "directive" && (isAnchor || level.length === 0)) level.push(index);
    if (isCloser(token) && anchors.length > 1) anchors.pop();
  }
}
