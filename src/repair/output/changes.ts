import { diffArrays } from "diff";
import type { Range } from "../../text/ranges.js";
import type { Anchor, Line } from "./line.js";

/** A part of a typed line, and the part of the opaque line that stands for it. */
export interface Change extends Range {
  readonly after: Range;
  /** The opaque line's value, if that is what the part is. Every value is listed, under the same name too. */
  readonly value?: Anchor;
}

/** The words between two offsets, each with the space before it. A name falls apart at its dots. */
function piecesOf({ text, words }: Line, { start, end }: Range, isName: boolean): string[] {
  if (isName) return text.slice(start, end).split(/(?=\.)/);
  const bounds = words
    .filter((word) => word.start >= start && word.end <= end)
    .flatMap((word) => [word.start, word.end]);
  return [...bounds, end].map((bound, index) => text.slice(bounds[index - 1] ?? start, bound)).filter(Boolean);
}

/** How a line became its counterpart, in order. */
export function changesBetween(a: Line, b: Line): Change[] {
  const changes: Change[] = [];
  const compare = (before: Range, after: Range, isName: boolean) => {
    if (a.text.slice(before.start, before.end) === b.text.slice(after.start, after.end)) return;
    let [from, to] = [before.start, after.start];
    for (const { value, added, removed } of diffArrays(piecesOf(a, before, isName), piecesOf(b, after, isName))) {
      const { length } = value.join("");
      const [end, afterEnd] = [added ? from : from + length, removed ? to : to + length];
      const last = changes.at(-1);
      // What is removed and what is added in its place are one change.
      const joins = added && last && !last.value && last.end === from && last.after.end === to;
      if (joins) changes[changes.length - 1] = { ...last, after: { start: last.after.start, end: afterEnd } };
      else if (added || removed) changes.push({ start: from, end, after: { start: to, end: afterEnd } });
      [from, to] = [end, afterEnd];
    }
  };
  let [from, to] = [0, 0];
  for (const [index, anchor] of a.anchors.entries()) {
    const other = b.anchors[index] as Anchor;
    compare({ start: from, end: anchor.start }, { start: to, end: other.start }, false);
    if (anchor.name) changes.push({ start: anchor.start, end: anchor.end, after: other, value: other });
    else compare(anchor, other, true);
    [from, to] = [anchor.end, other.end];
  }
  compare({ start: from, end: a.text.length }, { start: to, end: b.text.length }, false);
  return changes;
}
