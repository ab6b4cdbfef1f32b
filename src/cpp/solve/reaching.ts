/** Which writes in its own function may reach a read. */
import { RETURNS_TWICE } from "../../llvm/library.js";
import { obtain } from "../../text/groups.js";
import { countLeading } from "../../text/ranges.js";
import { type Project, query, table } from "../index/project.js";
import {
  type Assignment,
  type Body,
  calleeName,
  codeOf,
  type Declared,
  type Expr,
  isNamed,
  type Local,
  type Name,
  subexpressions,
} from "../lower/tree.js";
import { typeOfLocal, variableOf } from "../resolve/meaning.js";
import { isInUnion } from "../syntax/declarations.js";
import { answersAlike, isPure, isStill } from "./effects.js";
import { type Leg, mayFollow, walkBack } from "./legs.js";
import { keepsLocal, keepsVariable, mayStrike } from "./mod-ref.js";
import type { Path } from "./paths.js";
import type { Store } from "./store.js";
import { storesIntoLocal } from "./stores.js";

/** A declaration or a store, and its way to the read. */
export interface Definition {
  readonly declared?: Declared;
  readonly store?: Store;
  readonly leg: Leg;
}

interface Event {
  readonly step: number;
  readonly isExact: boolean;
  readonly declared?: Declared;
  readonly store?: Store;
}

const timelines = table<readonly Store[], { events: Event[]; blockers: number[] }>();

/** The events among some, in the order of their steps, that reach a step. */
function reach(body: Body, events: readonly Event[], step: number): { found: Set<Event>; isClosed: boolean } {
  const found = new Set<Event>();
  const isClosed = walkBack(body, step, ({ from }, last) => {
    for (
      let index = countLeading(events.length, (each) => (events[each] as Event).step <= last) - 1;
      (events[index]?.step ?? 0) >= from;
      index--
    ) {
      const event = events[index] as Event;
      found.add(event);
      if (event.isExact && events[index - 1]?.step !== event.step) return true;
    }
    return false;
  });
  return { found, isClosed };
}

/** Whether a `longjmp` may come back into a body, with any of its writes done. */
const isResumed = query((_, { steps }: Body) => steps.some((expr) => RETURNS_TWICE.has(calleeName(expr))));

export function definitionsOf(project: Project, read: Name, local: Local, path: Path): Definition[] {
  const { body, step: to } = read;
  const stores = storesIntoLocal(project, local, path);
  const { events, blockers } = obtain(timelines(project), stores, () => {
    const all: Event[] = [
      ...local.declarations.map((declared) => ({ step: declared.step, isExact: true, declared })),
      ...stores
        .filter(({ lingers }) => !lingers)
        .map((store) => ({ step: store.at.step, isExact: store.isExact === true, store })),
    ].sort((a, b) => a.step - b.step || Number(b.isExact) - Number(a.isExact));
    return { events: all, blockers: all.filter(({ isExact }) => isExact).map(({ step }) => step) };
  });
  const isCaptured = read.callable !== local.callable;
  const isLoose = isCaptured || isResumed(project, body);
  const found = events.length === 1 || isResumed(project, body) ? new Set(events) : reach(body, events, to).found;
  if (isCaptured) {
    let { callable } = read;
    while (callable.outer && callable.outer !== local.callable) callable = callable.outer;
    const created = callable.lambda?.step ?? 0;
    for (const event of events)
      if (mayFollow(project, body, created, event.step, local.declarations[0]?.step)) found.add(event);
  }

  const definitions = [...found].map(
    ({ step, declared, store }): Definition => ({
      declared,
      // After a `longjmp`, a second variable that is not `volatile` would hold anything.
      store: store && isResumed(project, body) ? { ...store, lingers: true } : store,
      leg: { body, from: step, to, blockers, isLoose },
    }),
  );
  const lingering = stores.filter(
    (store) => store.lingers && definitions.some(({ leg }) => mayStrike(project, local, store, leg)),
  );
  return [
    ...definitions,
    ...lingering.map((store) => ({ store, leg: { body, from: store.at.step, to, isLoose: true } })),
  ];
}

const placeKey = (expr: Expr): string => codeOf(expr).replace(/^this -> /, "");

const assignmentsByPlace = query((_, { steps }: Body) => {
  const places = new Map<string, Assignment[]>();
  for (const expr of steps) {
    if (expr.kind === "assignment" && (expr.operator === "=" || expr.operator === "init"))
      obtain(places, placeKey(expr.target), () => []).push(expr);
  }
  return places;
});

/**
 * For a member, a global or what a pointer points to: the assignments in the same function of which one is sure to be the
 * last write before a read. Undefined if there may be another.
 */
export function lastWritesTo(project: Project, read: Expr): { assignment: Assignment; leg: Leg }[] | undefined {
  const { body, step: to } = read;
  const assignments = assignmentsByPlace(project, body)
    .get(placeKey(read))
    ?.filter(({ callable }) => callable === read.callable);
  if (!assignments || !isPure(project, read) || isResumed(project, body)) return undefined;
  const events = assignments.map((assignment) => ({
    step: assignment.step,
    isExact: true,
    store: { at: assignment, path: [] },
  }));
  const { found, isClosed } = reach(body, events, to);
  if (!isClosed || found.size === 0) return undefined;
  const blockers = events.map(({ step }) => step);
  const parts = subexpressions(read);
  const writes = [...found].map(({ step, store }) => ({
    assignment: store?.at as Assignment,
    leg: { body, from: step, to, blockers },
  }));
  const holds = ({ assignment, leg }: (typeof writes)[number]) => {
    const locals = subexpressions(assignment.target).map((part) => (part.kind === "name" ? part.local : undefined));
    return parts.every((part) => {
      if (part.kind === "this" || part.kind === "literal") return true;
      if (part.kind === "call" && !answersAlike(project, part, leg)) return false;
      if (part.kind === "name" && part.local) {
        const isWrittenThrough = part === read && typeOfLocal(project, part.local).isReference;
        return (
          locals.includes(part.local) &&
          (isWrittenThrough ? isStill(project, leg) : keepsLocal(project, part.local, leg))
        );
      }
      const variable = isNamed(part) ? variableOf(project, part) : undefined;
      const isPlain = variable && !isInUnion(variable);
      // An object in an array is the same one as long as its index is. A pointer in one may be replaced.
      const isObject = part.parent?.kind === "member" && !part.parent.isArrow;
      if (part !== read && part.kind === "index" && isNamed(read) && isObject) return true;
      return isPlain ? keepsVariable(project, variable, part, leg) : isStill(project, leg);
    });
  };
  return writes.every(holds) ? writes : undefined;
}
