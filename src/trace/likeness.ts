/** How alike two sites look, from 0 to 1. Their types have no say: those are what is to be checked. */
import { CALLS } from "./calls.js";
import type { Place } from "./format.js";

const WORDS = /"(?:\\.|[^"\\])*"|[\w$\u0080-\uffff]+/g;

/** Dice's coefficient of their words. */
function overlap(a: string, b: string): number {
  if (a === b) return 1;
  const [these, those] = [new Set(a.match(WORDS)), new Set(b.match(WORDS))];
  const shared = [...these].filter((word) => those.has(word)).length;
  return (2 * shared) / (these.size + those.size || 1);
}

const stemOf = ({ call }: Place) => (CALLS.get(call)?.isTyped ? call.slice(0, -1) : call);

/** A type is put before the other arguments, so they are paired from the end. */
function argumentLikeness(a: readonly string[], b: readonly string[]): number {
  // Where neither has more, both may start with a type.
  const count = a.length === b.length && a.length > 1 ? a.length - 1 : Math.min(a.length, b.length);
  let sum = 0;
  for (let back = 1; back <= count; back++) sum += overlap(a.at(-back) ?? "", b.at(-back) ?? "");
  return count === 0 ? Number(a.length === b.length) : sum / count;
}

export function likeness(a: Place, b: Place): number {
  if (a.family !== b.family) return 0;
  const isSameCall = Number(stemOf(a) === stemOf(b));
  // Among equals, the site whose first argument is also the same is the better match.
  const first = a.arguments.length === b.arguments.length ? overlap(a.arguments[0] ?? "", b.arguments[0] ?? "") : 1;
  return (
    0.1 +
    0.1 * isSameCall +
    0.25 * overlap(a.lead, b.lead) +
    0.54 * argumentLikeness(a.arguments, b.arguments) +
    0.01 * first
  );
}
