import { type Edit, growthOf } from "../text/edits.js";
import type { Range } from "./syntax/mask.js";

/** A trigger at which no rule had anything to say, with the call around it. */
export interface Settled extends Range {
  readonly offset: number;
}

/** Where they are after some edits. One that an edit touches has to be looked at again. */
export function afterEdits(settled: readonly Settled[], edits: readonly Edit[]): Settled[] {
  let next = 0;
  let growth = 0;
  return [...settled]
    .sort((a, b) => a.start - b.start)
    .flatMap(({ start, end, offset }) => {
      for (let edit = edits[next]; edit && edit.end < start; edit = edits[++next]) growth += growthOf(edit);
      return (edits[next]?.start ?? Infinity) <= end
        ? []
        : { start: start + growth, end: end + growth, offset: offset + growth };
    });
}
