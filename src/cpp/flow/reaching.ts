import { countLeading } from "../../text/ranges.js";
import { callableAround } from "../syntax/forms.js";
import { contains, type Range } from "../syntax/mask.js";
import type { Node } from "../syntax/tree.js";
import { alwaysRunsOneOf, besideOf, dominates, loopsAround, mayPrecede } from "./control.js";
import type { Place } from "./places.js";
import type { Write } from "./writes.js";

const MAX_WRITES = 64;

/** The writes whose value a read may see. */
export interface Reaching {
  readonly writes: readonly Write[];
  /** Whether the value may come from an earlier iteration of a loop, or an earlier call. */
  readonly crossesIteration: boolean;
  /** Whether the place may still hold what it held when the function was entered. */
  readonly reachesEntry: boolean;
  /** Whether there are too many writes to list. */
  readonly isTruncated: boolean;
}

/** The index of the first write that takes effect after an offset. */
function firstAfter(writes: readonly Write[], offset: number): number {
  return countLeading(writes.length, (index) => (writes[index] as Write).node.end <= offset);
}

function writesWithin(writes: readonly Write[], { start, end }: Range): readonly Write[] {
  const first = firstAfter(writes, start);
  return writes.slice(first, Math.min(firstAfter(writes, end), first + MAX_WRITES + 1));
}

/** The outermost lambda around a node that the place was declared outside of. */
function capturingLambda(place: Place, node: Node): Node | undefined {
  let found: Node | undefined;
  for (let lambda = callableAround(node); lambda && !contains(lambda, place.scope); lambda = callableAround(lambda))
    found = lambda;
  return found;
}

/** The loops around a node whose iterations share the place. */
function sharedLoops(place: Place, node: Node): Range[] {
  return loopsAround(node).filter((loop) => loop.start > place.scope.start && loop.end <= place.scope.end);
}

export function reachingWrites(place: Place, read: Node): Reaching {
  const lambda = capturingLambda(place, read);
  const inLambda =
    lambda && place.lasting.findLast((write) => write.node.end <= read.start && contains(lambda, write.node));
  if (inLambda?.replaces && dominates(inLambda.node, read) && place.lasting.length === 1) {
    return { writes: [inLambda], crossesIteration: false, reachesEntry: false, isTruncated: false };
  }
  // A lambda may run at any time after it is made.
  const use = lambda ?? read;
  const found = new Set<Write>();
  let barrier: Node | undefined;
  for (
    let index = firstAfter(place.writes, use.start) - 1;
    index >= 0 && !barrier && found.size <= MAX_WRITES;
    index--
  ) {
    const write = place.writes[index] as Write;
    if (mayPrecede(write.node, use)) found.add(write);
    if (!write.replaces) continue;
    const statement = besideOf(write.node, use);
    const isFirstInStatement = (place.writes[index - 1]?.node.end ?? 0) <= statement.start;
    const assignments = () => [...found].flatMap((each) => (each.replaces ? each.node : []));
    if (write.kind === "parameter" || dominates(write.node, use)) barrier = write.node;
    else if (isFirstInStatement && dominates(statement, use) && alwaysRunsOneOf(statement, assignments()))
      barrier = statement;
  }
  const loops = sharedLoops(place, use).filter((loop) => !barrier || !contains(loop, barrier));
  const carried = loops.flatMap((loop) => writesWithin(place.writes, loop));
  if (lambda) carried.push(...writesWithin(place.writes, { start: lambda.end, end: place.scope.end }));
  const horizon = lambda ? Infinity : Math.max(use.start, ...sharedLoops(place, use).map(({ end }) => end));
  const isStatic = place.writes.length === 0;
  const lasting = place.lasting.filter((write) => isStatic || write.node.start < horizon);
  const writes = [...new Set([...found, ...carried, ...lasting])];
  const crossesIteration = carried.length + lasting.length > 0;
  return { writes, crossesIteration, reachesEntry: !barrier, isTruncated: writes.length > MAX_WRITES };
}

/**
 * Whether a place has the same value at `to` as it had when control last passed `from`. With
 * `crossesIteration`, that may have been in an earlier iteration of a loop around both.
 */
export function isUnchanged(place: Place, from: Node, to: Node, crossesIteration: boolean): boolean {
  if (from.start >= to.start && from.end <= to.end) return true;
  const lambdas = [from, to].map((node) => capturingLambda(place, node));
  const loops = [from, to]
    .flatMap(loopsAround)
    .filter((loop) => crossesIteration || !(contains(loop, from) && contains(loop, to)));
  const horizon = Math.max(from.end, to.start, ...loops.map(({ end }) => end));
  if (
    place.lasting.some((write) => write.node.start < horizon && (place.lasting.length > 1 || place.writes.length > 0))
  )
    return false;
  if (lambdas[0] !== lambdas[1] || (lambdas[0] && crossesIteration)) {
    const start = Math.min((lambdas[0] ?? from).start, (lambdas[1] ?? to).start);
    loops.push({ start, end: place.scope.end });
  }
  if (loops.some((loop) => writesWithin(place.writes, loop).length > 0)) return false;
  const between = writesWithin(place.writes, {
    start: Math.min(from.start, to.start),
    end: Math.max(from.start, to.start),
  });
  return (
    between.length <= MAX_WRITES &&
    !between.some(({ node }) => from.start > to.start || (mayPrecede(from, node) && mayPrecede(node, to)))
  );
}
