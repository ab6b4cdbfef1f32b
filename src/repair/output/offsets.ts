import type { Statement } from "../../ir/syntax/statement.js";
import type { Span } from "../../ir/syntax/tokens.js";
import type { Layout } from "./layout.js";

/** A number of bytes, as a sum: for each index that is a variable its stride, and under `CONSTANT` the rest. */
export type Offset = ReadonlyMap<string, bigint>;

export const CONSTANT = "";

export function sumOf(...offsets: readonly Offset[]): Offset {
  const sum = new Map<string, bigint>();
  for (const [term, bytes] of offsets.flatMap((offset) => [...offset])) sum.set(term, (sum.get(term) ?? 0n) + bytes);
  return new Map([...sum].filter(([, bytes]) => bytes !== 0n));
}

export function areEqual(a: Offset, b: Offset): boolean {
  return a.size === b.size && [...a].every(([term, bytes]) => b.get(term) === bytes);
}

/** What the indices of a `getelementptr` add to its base, if that can be worked out. */
export function offsetOf(line: Statement, type: Span, indices: readonly Span[], layout: Layout): Offset | undefined {
  const values = indices.map((index) => (line.at(index.first).text === "inrange" ? undefined : line.at(index.last)));
  if (values.every((value) => value?.text === "0")) return new Map();
  const terms: Offset[] = [];
  let shape = layout.shapeOf(line.tokens, type);
  for (const [position, value] of values.entries()) {
    const field = position > 0 ? shape?.fields?.[Number(value?.text)] : undefined;
    if (position > 0) shape = field?.shape ?? shape?.element;
    if (!shape || !value) return undefined;
    if (field) terms.push(new Map([[CONSTANT, field.offset]]));
    else if (/^-?\d+$/.test(value.text)) terms.push(new Map([[CONSTANT, BigInt(value.text) * shape.size]]));
    else if (value.kind === "local") terms.push(new Map([[value.text, shape.size]]));
    else return undefined;
  }
  return sumOf(...terms);
}
