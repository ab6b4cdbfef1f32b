/** `[start, end)` in a text. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export function contains(outer: Range, inner: Range): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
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
