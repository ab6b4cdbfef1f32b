import { applyEdits, type Edit, growthOf, originalOffsets } from "../../text/edits.js";
import { countLeading, type Range } from "../../text/ranges.js";

/** A text after its edits, with the way back to the original. */
export class Revision {
  readonly text: string;
  /** An offset in new text maps to the start of what that replaced. */
  readonly inOriginal: (offset: number) => number;
  /** Where the text of each edit now stands. */
  private readonly changes: readonly Range[];

  constructor(
    readonly original: string,
    edits: readonly Edit[],
  ) {
    this.text = applyEdits(original, edits);
    this.inOriginal = originalOffsets(edits);
    let growth = 0;
    this.changes = edits.map((edit) => {
      const start = edit.start + growth;
      growth += growthOf(edit);
      return { start, end: start + edit.text.length };
    });
  }

  /** The changes in a range, or at either of its ends. A removal is an empty one. */
  changesAt(start: number, end: number): readonly Range[] {
    const { changes } = this;
    return changes.slice(
      countLeading(changes.length, (index) => (changes[index] as Range).end < start),
      countLeading(changes.length, (index) => (changes[index] as Range).start <= end),
    );
  }

  hasNewText(start: number, end: number): boolean {
    return this.changesAt(start, end).some((change) => Math.max(change.start, start) < Math.min(change.end, end));
  }
}
