/** What may be evaluated between two steps of a body. */
import { obtain } from "../../text/groups.js";
import { countLeading } from "../../text/ranges.js";
import { type Project, query, table } from "../index/project.js";
import type { Block, Body, Expr } from "../lower/tree.js";

/** The way of a value from one step to another. */
export interface Leg {
  readonly body: Body;
  readonly from: number;
  readonly to: number;
  /** Ascending: the steps that overwrite the value, which its way therefore avoids. Without them, all steps in between count. */
  readonly blockers?: readonly number[];
  /** Whether it enters or leaves a lambda, which may run at any time. */
  readonly isLoose?: boolean;
}

/** Steps from `first` to `last`, both inclusive. */
type Stretch = readonly [first: number, last: number];

export function blockAt({ blocks }: Body, step: number): Block {
  return blocks[countLeading(blocks.length, (index) => (blocks[index] as Block).from <= step) - 1] as Block;
}

/** From the start of an expression's evaluation to its end. Its parts may be evaluated in any order. */
export const during = ({ body, firstStep, step }: Expr): Leg => ({ body, from: firstStep - 1, to: step });

/** The operands that stand after an expression, but that a compiler may evaluate before it. */
export function alongside(expr: Expr): Leg[] {
  const { parent, body, step } = expr;
  if (!parent) return [];
  const isOrdered =
    parent.kind === "conditional" || (parent.kind === "binary" && /^(?:&&|\|\||,)$/.test(parent.operator));
  return [
    ...(isOrdered || step + 1 >= parent.step ? [] : [{ body, from: step, to: parent.step }]),
    ...alongside(parent),
  ];
}

/** The steps that the loops around a leg let it reach. */
export function hullOf({ body, from, to, blockers, isLoose }: Leg): Stretch {
  let [first, last] = [Math.min(from, to), isLoose ? Infinity : Math.max(from, to)];
  for (let grew = blockers !== undefined || isLoose; grew; ) {
    grew = false;
    for (const edge of body.backEdges) {
      if (edge.to > last || edge.from < first || (edge.to >= first && edge.from <= last)) continue;
      [first, last, grew] = [Math.min(first, edge.to), Math.max(last, edge.from), true];
    }
  }
  return [first, last];
}

/** The parts of blocks that are reached from a step, in one direction, without passing a blocker. */
function flood({ body, blockers = [] }: Leg, origin: number, isForward: boolean, [low, high]: Stretch): Stretch[] {
  const stretches: Stretch[] = [];
  const pending = new Set<Block>();
  const cover = (block: Block, start: number) => {
    const position = countLeading(blockers.length, (index) => (blockers[index] as number) < start + Number(!isForward));
    const blocker = blockers[isForward ? position : position - 1];
    const isBlocked = blocker !== undefined && blocker >= block.from && blocker <= block.to;
    stretches.push(
      isForward ? [start, isBlocked ? blocker - 1 : block.to] : [isBlocked ? blocker + 1 : block.from, start],
    );
    if (isBlocked) return;
    for (const next of isForward ? block.successors : block.predecessors)
      if (next.to >= low && next.from <= high) pending.add(next);
  };
  cover(blockAt(body, origin), isForward ? origin + 1 : origin - 1);
  for (const block of pending) cover(block, isForward ? block.from : block.to);
  return stretches.filter(([first, last]) => first <= last).sort((a, b) => a[0] - b[0]);
}

const stretchesOf = query((_, leg: Leg): Stretch[] => {
  const { body, from, to, blockers, isLoose } = leg;
  if (isLoose) return [hullOf(leg)];
  const isStraight = !blockers || (from < to && blockers.includes(from) && blockAt(body, from) === blockAt(body, to));
  if (isStraight) return [[from + 1, to - 1]];
  const hull = hullOf(leg);
  const ahead = flood(leg, from, true, hull);
  let position = 0;
  return flood(leg, to, false, hull).flatMap(([first, last]): Stretch[] => {
    while ((ahead[position]?.[1] ?? Infinity) < first) position++;
    const shared: Stretch[] = [];
    for (let index = position; (ahead[index]?.[0] ?? Infinity) <= last; index++) {
      const [start, end] = ahead[index] as Stretch;
      if (end >= first) shared.push([Math.max(first, start), Math.min(last, end)]);
    }
    return shared;
  });
});

export function passes(project: Project, leg: Leg, step: number): boolean {
  const [low, high] = hullOf(leg);
  return (
    step >= low && step <= high && stretchesOf(project, leg).some(([first, last]) => first <= step && step <= last)
  );
}

/** Whether a leg passes one of some expressions, which are in order, that meets a test. */
export function passesAny(project: Project, leg: Leg, exprs: readonly Expr[], test: (expr: Expr) => boolean): boolean {
  return stretchesOf(project, leg).some(([first, last]) => {
    let index = countLeading(exprs.length, (position) => (exprs[position] as Expr).step < first);
    for (; index < exprs.length && (exprs[index] as Expr).step <= last; index++)
      if (test(exprs[index] as Expr)) return true;
    return false;
  });
}

const reachable = table<Block, Map<number, Uint8Array>>();

/** A test of whether control may go from one step to another without coming past `declared` again. */
export function followersOf(project: Project, body: Body, earlier: number, declared = 0): (later: number) => boolean {
  const start = blockAt(body, earlier);
  let reached: Uint8Array | undefined;
  const flood = () => {
    const found = new Uint8Array(body.blocks.length);
    for (const pending = [...start.successors]; pending.length > 0; ) {
      const block = pending.pop() as Block;
      if (found[block.index]) continue;
      found[block.index] = 1;
      if (block.from > declared || block.to < declared) pending.push(...block.successors);
    }
    return found;
  };
  return (later) => {
    const end = blockAt(body, later);
    if (start === end && earlier <= later) return true;
    reached ??= obtain(
      obtain(reachable(project), start, () => new Map()),
      declared,
      flood,
    ) as Uint8Array;
    return reached[end.index] === 1 && !(end.from <= declared && declared <= later);
  };
}

export const mayFollow = (project: Project, body: Body, earlier: number, later: number, declared = 0): boolean =>
  followersOf(project, body, earlier, declared)(later);

/**
 * Goes backwards from a step along every path. `visit` is given each block and the last step of it to look at, and says
 * whether the path ends there. Gives whether every path ended.
 */
export function walkBack(body: Body, step: number, visit: (block: Block, last: number) => boolean): boolean {
  const start = blockAt(body, step);
  if (visit(start, step - 1)) return true;
  let isClosed = start !== body.blocks[0];
  const pending = new Set(start.predecessors);
  for (const block of pending) {
    if (visit(block, block.to)) continue;
    if (block === body.blocks[0]) isClosed = false;
    for (const previous of block.predecessors) pending.add(previous);
  }
  return isClosed;
}
