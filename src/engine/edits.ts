import { RuleFailure } from "./errors.js";

/** Replaces `[start, end)` with `text`. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

interface Fix {
  readonly rule: string;
  readonly edits?: readonly Edit[];
}

/**
 * Puts the edits of many fixes in order. An edit inside text that another removes goes with that
 * text; insertions at one offset keep the order in which they were proposed.
 */
export function mergeEdits(fixes: readonly Fix[]): Edit[] {
  const all: Edit[] = [];
  for (const fix of fixes) for (const edit of fix.edits ?? []) all.push(edit);
  if (areApart(all)) return all;
  all.sort((a, b) => a.start - b.start || Number(b.start === b.end) - Number(a.start === a.end) || b.end - a.end);

  const merged: Edit[] = [];
  let last: Edit | undefined;
  for (const edit of all) {
    if (!last || edit.start >= last.end) {
      merged.push(edit);
      last = edit;
    } else if (conflicts(last, edit)) {
      const ruleOf = (owned: Edit | undefined) => fixes.find((fix) => fix.edits?.some((e) => e === owned))?.rule;
      throw new RuleFailure(`${ruleOf(edit)}`, `its edit overlaps one by ${ruleOf(last)}`);
    }
  }
  return merged;
}

function areApart(edits: readonly Edit[]): boolean {
  for (let i = 1; i < edits.length; i++) if ((edits[i] as Edit).start <= (edits[i - 1] as Edit).end) return false;
  return true;
}

function conflicts(outer: Edit, inner: Edit): boolean {
  const rivals = inner.start === outer.start && inner.end === outer.end && inner.text !== outer.text;
  return rivals || inner.end > outer.end;
}

/** Applies edits that are in order and do not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const blocks: string[] = [];
  const parts: string[] = [];
  let position = 0;
  for (const edit of edits) {
    parts.push(text.slice(position, edit.start), edit.text);
    position = edit.end;
    // Millions of small strings would take more memory than the text.
    if (parts.length > 4096) blocks.push(parts.splice(0).join(""));
  }
  return blocks.concat(parts, text.slice(position)).join("");
}

/** An edit of which only the lengths matter. */
type Extent = Omit<Edit, "text"> & { readonly text: { readonly length: number } };

export function growthOf(edit: Extent): number {
  return edit.text.length - (edit.end - edit.start);
}

/** Maps offsets in edited text back to the original. An offset in new text maps to the start of its edit. */
export function originalOffsets(edits: readonly Extent[]): (offset: number) => number {
  let growth = 0;
  const starts = edits.map((edit) => {
    const start = edit.start + growth;
    growth += growthOf(edit);
    return start;
  });
  return (offset) => {
    const index = lastAtOrBefore(starts, offset);
    const edit = edits[index];
    if (!edit) return offset;
    const pastText = offset - (starts[index] ?? 0) - edit.text.length;
    return pastText < 0 ? edit.start : edit.end + pastText;
  };
}

/** Maps offsets in the original to the edited text. An offset in replaced text maps to the start of what replaces it. */
export function editedOffsets(edits: readonly Edit[]): (offset: number) => number {
  let growth = 0;
  const undoing = edits.map((edit) => {
    const start = edit.start + growth;
    growth += growthOf(edit);
    return { start, end: start + edit.text.length, text: { length: edit.end - edit.start } };
  });
  return originalOffsets(undoing);
}

/** How many of the first `length` positions pass a test that holds up to some position and never after. */
export function countLeading(length: number, holds: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The index of the last of these ascending numbers that is at most `value`, or -1. */
export function lastAtOrBefore(sorted: ArrayLike<number>, value: number): number {
  return countLeading(sorted.length, (index) => (sorted[index] as number) <= value) - 1;
}

/** The edits of the original that equal `first` and then `second`. `between` is the text after `first`. */
export function composeEdits(first: readonly Edit[], between: string, second: readonly Edit[]): readonly Edit[] {
  if (first.length === 0) return second;
  const composed: Edit[] = [];
  let growth = 0;
  let i = 0;
  let j = 0;
  const nextFirst = () => (first[i]?.start ?? Infinity) + growth;
  const nextSecond = () => second[j]?.start ?? Infinity;
  while (i < first.length || j < second.length) {
    // Edits of either pass that touch each other become one; `from` and `to` are offsets in `between`.
    const from = Math.min(nextFirst(), nextSecond());
    const start = from - growth;
    const inner: Edit[] = [];
    let to = from;
    while (nextFirst() <= to || nextSecond() <= to) {
      if (nextFirst() <= to) {
        const edit = first[i] as Edit;
        to = Math.max(to, nextFirst() + edit.text.length);
        growth += growthOf(edit);
        i++;
      } else {
        const edit = second[j++] as Edit;
        inner.push({ start: edit.start - from, end: edit.end - from, text: edit.text });
        to = Math.max(to, edit.end);
      }
    }
    composed.push({ start, end: to - growth, text: applyEdits(between.slice(from, to), inner) });
  }
  return composed;
}
