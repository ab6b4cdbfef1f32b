import { lastAtOrBefore, type Range } from "./ranges.js";

/** Replaces `[start, end)` with `text`. */
export interface Edit extends Range {
  readonly text: string;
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
