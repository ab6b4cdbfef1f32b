/** The calls, anywhere in the checkout, that change a value's type or a struct's members after they are made. */

import { BODY_SETTERS } from "../../llvm/accessors.js";
import { triggersWhere } from "../../llvm/functions.js";
import { type Project, query } from "../index/project.js";
import { type Call, callOf, type Expr, isNamed, isPack, receiverOf, subjectOf } from "../lower/tree.js";
import { isNumber } from "../resolve/classes.js";
import { kindOf, rowOf, typeOf } from "../resolve/meaning.js";
import { itemsMentioning, UNLIMITED } from "../resolve/mentions.js";
import { gapAt } from "./gaps.js";
import { walkBack } from "./legs.js";
import {
  type Bounds,
  type Expansion,
  joined,
  leadsTo,
  NOTHING,
  type Node,
  nodeAt,
  type Slice,
  stopsAt,
} from "./nodes.js";
import { itemAt, type Path } from "./paths.js";

/** The solver, which both asks these questions and answers theirs. */
type Slicer = (project: Project, root: Node, bounds?: Bounds) => Slice;

/** The calls in the checkout of some functions of LLVM's. */
function callsOf(project: Project, names: readonly string[]): Call[] {
  const bodies = itemsMentioning(project, names, {}, UNLIMITED).found.flatMap((item) => project.bodiesOf(item));
  return bodies
    .flatMap(({ steps }) => steps.filter((each) => isNamed(each) && names.includes(each.name)))
    .flatMap((each) => callOf(each) ?? []);
}

/** For each producer whose value may be retyped in place, a call that does so. */
export const retypers = query<Slicer, ReadonlyMap<Expr, Call>>((project, sliceOf) => {
  const calls = callsOf(
    project,
    triggersWhere(({ retypes }) => retypes),
  );
  return new Map(
    calls.flatMap((call) =>
      sliceOf(project, nodeAt(project, receiverOf(call) ?? call, []), { limit: 8 }).producers.map(
        ({ node }) => [node.expr, call] as const,
      ),
    ),
  );
}, new Map());

/** The calls that give a named struct its members, each with the structs that it may be called on. */
const bodySetters = query<Slicer, readonly { call: Call; slice: Slice }[] | undefined>(
  (project, sliceOf) =>
    callsOf(project, [...BODY_SETTERS]).map((call) => ({
      call,
      slice: sliceOf(project, nodeAt(project, subjectOf(call) ?? call, [])),
    })),
  undefined,
);

/** Whether one of some calls comes after an expression, before its function ends or evaluates it again. */
function isAlwaysFollowed({ body, callable, step: made }: Expr, calls: readonly Call[]): boolean {
  const own = calls.filter((call) => call.callable === callable).map(({ step }) => step);
  const events = [made, ...own].sort((a, b) => a - b);
  let isMissed = false;
  for (const end of [callable.exit, made])
    walkBack(body, end, ({ from }, last) => {
      const event = events.findLast((step) => step >= from && step <= last);
      isMissed ||= event === made;
      return event !== undefined;
    });
  return own.length > 0 && !isMissed;
}

export function bodyOf(
  project: Project,
  sliceOf: Slicer,
  { expr }: Node,
  index: number | undefined,
  rest: Path,
): Expansion {
  const setters = bodySetters(project, sliceOf) ?? [];
  // A struct gets its body once, so a call that is sure to be on this one is the only one.
  const sure = setters.filter(
    ({ slice }) =>
      slice.gaps.length === 0 && slice.producers.every(({ node }) => node.expr === expr) && slice.producers.length > 0,
  );
  const possible = setters.filter(({ slice }) => slice.producers.some(({ node }) => node.expr === expr));
  const edges = possible.map(({ call }) => {
    const [list, ...others] = receiverOf(call) ? call.args : call.args.slice(1);
    if (!list) return NOTHING;
    if (call.args.some(isPack)) return stopsAt(gapAt("ir", call));
    const single =
      kindOf(project, list) === "type"
        ? [list, ...others].filter(
            (each, position) => !isNumber(typeOf(project, each)) && (index ?? position) === position,
          )
        : undefined;
    return leadsTo(
      ...(single?.map((each) => nodeAt(project, each, rest)) ?? [nodeAt(project, list, [itemAt(index), ...rest])]).map(
        (to) => ({ via: "store" as const, to }),
      ),
    );
  });
  const isMade = ({ node }: Slice["producers"][number]) => rowOf(project, node.expr)?.effect !== "finds";
  // One call may make several structs, unless it is followed by its own setter on every path.
  const isOnly =
    isAlwaysFollowed(
      expr,
      sure.map(({ call }) => call),
    ) || setters.every(({ slice }) => slice.gaps.length === 0 && slice.producers.every(isMade));
  return joined(sure.length > 0 && isOnly ? edges : [...edges, stopsAt(gapAt("ir", expr))]);
}
