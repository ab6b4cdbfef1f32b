/** What an expression or a leg may do, through all the functions that it runs. */
import { type Project, query } from "../index/project.js";
import {
  type Body,
  type Call,
  type Callable,
  type Expr,
  isNamed,
  type Local,
  localsOf,
  subexpressions,
} from "../lower/tree.js";
import { isScalar } from "../resolve/classes.js";
import { rowOf, targetOf, typeOf, typeOfLocal } from "../resolve/meaning.js";
import { type Act, actOf } from "./acts.js";
import { declarationConstructs, hasCleanup, runsCode } from "./hidden-calls.js";
import { hullOf, type Leg, passes, passesAny } from "./legs.js";
import { outputsOf } from "./outputs.js";
import { isWatched } from "./watched.js";

const MAX_CALLABLES = 150;

/** The local whose own storage an expression is a part of. */
export function storageOf(project: Project, expr: Expr): Local | undefined {
  if (expr.kind === "name")
    return expr.local && !expr.local.isStatic && !typeOfLocal(project, expr.local).isReference ? expr.local : undefined;
  if (expr.kind === "member") return expr.isArrow ? undefined : storageOf(project, expr.object);
  if (expr.kind !== "index") return undefined;
  const { isArray, pointers, container } = typeOf(project, expr.object);
  return isArray || (pointers === 0 && (container === "sequence" || container === "map"))
    ? storageOf(project, expr.object)
    : undefined;
}

/** What code does outside its own locals. */
export interface Effects {
  acts: boolean;
  changesIr: boolean;
  /** Whether it asks LLVM something whose answer may change as IR is built. */
  finds?: boolean;
  /** The names of the members and globals that it writes, and whether it may write others too. */
  readonly writes: Set<string>;
  writesUnnamed: boolean;
  /** Whether it writes a local that a pointer, a reference or an iterator may show. */
  readonly writesOwn?: boolean;
}

const EVERYTHING: Effects = { acts: true, changesIr: true, writes: new Set(), writesUnnamed: true };
const fresh = (): Effects => ({ acts: false, changesIr: false, writes: new Set(), writesUnnamed: false });
const WRITES_OWN: Effects = { ...fresh(), writesOwn: true };

function noteWrite(project: Project, target: Expr, effects: Effects): void {
  effects.acts = true;
  let named = target;
  while (
    named.kind === "index" &&
    (typeOf(project, named.object).pointers === 0 || typeOf(project, named.object).isArray)
  )
    named = named.object;
  const type = typeOf(project, target);
  const isWholeObject = type.pointers === 0 && !type.kind && !type.isForeign;
  if (isNamed(named) && !(named.kind === "name" && named.local) && !isWholeObject) effects.writes.add(named.name);
  else effects.writesUnnamed = true;
}

const ownSteps = query((_, callable: Callable) =>
  callable.body.steps.filter((expr) => expr.callable === callable && expr.kind !== "name" && expr.kind !== "literal"),
);

/** The objects of a body whose destructors may do something. */
const destructedIn = query((project, body: Body): Local[] =>
  localsOf(body).filter(
    (local) =>
      local.position === undefined &&
      local.declarations[0]?.value?.kind !== "lambda" &&
      (runsCode(project, typeOfLocal(project, local), false) || (body.item.file.isC && hasCleanup(local))),
  ),
);

/** The declarations of a body whose constructors may do something. */
const constructedIn = query((project, body: Body) =>
  localsOf(body).flatMap(({ declarations }) => declarations.filter((each) => declarationConstructs(project, each))),
);

const throws = query((_, callable: Callable) =>
  callable.body.steps.some((expr) => expr.callable === callable && expr.holder?.statement.kind === "throw"),
);

/** `stops` ends the search as soon as the answer is known. */
function effectsOfRunning(project: Project, start: readonly Callable[], stops: (effects: Effects) => boolean): Effects {
  const effects = fresh();
  const pending = new Set(start);
  for (const callable of pending) {
    if (
      pending.size > MAX_CALLABLES ||
      destructedIn(project, callable.body).some((local) => local.callable === callable) ||
      constructedIn(project, callable.body).some(({ local }) => local.callable === callable)
    )
      return EVERYTHING;
    effects.acts ||= throws(project, callable);
    // The calls of the project's own functions come last, since finding their bodies takes a search.
    for (const isLate of [false, true]) {
      for (const expr of ownSteps(project, callable)) {
        if ((expr.kind === "call" && targetOf(project, expr).is === "project") !== isLate) continue;
        const act = actOf(project, expr);
        if (act.does === "anything") return EVERYTHING;
        if (act.does === "runs") for (const each of act.callables) pending.add(each);
        else if (act.does === "writes") {
          if (storageOf(project, act.target)?.callable !== callable) noteWrite(project, act.target, effects);
        } else if (act.does !== "nothing") effects.acts = true;
        if (act.does === "changes ir") effects.changesIr = true;
        effects.finds ||= rowOf(project, expr)?.effect === "finds";
        for (const output of outputsOf(project, expr))
          if (storageOf(project, output)?.callable !== callable) noteWrite(project, output, effects);
        if (stops(effects)) return effects;
      }
    }
  }
  return effects;
}

const effectsOfCallable = query((project, callable: Callable) => effectsOfRunning(project, [callable], () => false));
const callableActs = query(
  (project, callable: Callable) => effectsOfRunning(project, [callable], ({ acts }) => acts).acts,
);

/** Writing a local of its own function is no effect. */
function effectsOfAct(project: Project, act: Act): readonly Effects[] {
  if (act.does === "nothing") return [];
  if (act.does === "anything") return [EVERYTHING];
  if (act.does === "runs") return act.callables.map((callable) => effectsOfCallable(project, callable));
  const effects = { ...fresh(), acts: true, changesIr: act.does === "changes ir" };
  if (act.does !== "writes") return [effects];
  const local = storageOf(project, act.target);
  if (local && isScalar(typeOfLocal(project, local))) return isWatched(project, local) ? [WRITES_OWN] : [];
  // A local object's members are written under their own names too.
  if (local && act.target.kind !== "member") {
    const { pointers, isForeign } = typeOf(project, act.target);
    if (pointers > 0 || isForeign) return [WRITES_OWN];
  }
  noteWrite(project, act.target, effects);
  return [effects];
}

/** The effects of one expression, its parts aside. */
const effectsOf = query((project, expr: Expr): readonly Effects[] => [
  ...effectsOfAct(project, actOf(project, expr)),
  ...outputsOf(project, expr).flatMap((target) => effectsOfAct(project, { does: "writes", target })),
]);

export function actsByItself(project: Project, expr: Expr): boolean {
  const act = actOf(project, expr);
  if (act.does === "runs") return act.callables.some((callable) => callableActs(project, callable));
  const { tokens } = expr.body;
  // A parameter of a macro that is read by itself may be any expression.
  const isParameter =
    expr.kind === "name" &&
    expr.body.isFragment &&
    tokens[expr.at]?.frame.expansion?.macro.parameters?.includes(expr.name);
  return act.does !== "nothing" || isParameter === true;
}

/** Whether an expression may be dropped. */
export function isPure(project: Project, expr: Expr | undefined): boolean {
  for (const part of expr ? subexpressions(expr) : []) if (actsByItself(project, part)) return false;
  return true;
}

/** Whether an expression may be evaluated again later. What may not be asked twice directly may not be through a helper. */
export function isRepeatable(project: Project, expr: Expr): boolean {
  const finds = (part: Expr) => {
    const act = actOf(project, part);
    return act.does === "runs" && act.callables.some((callable) => effectsOfCallable(project, callable).finds);
  };
  return isPure(project, expr) && !subexpressions(expr).some(finds);
}

/** Whether a pure call gives the same at both ends of a leg, if its operands do. */
export function answersAlike(project: Project, call: Call, leg: Leg): boolean {
  if (rowOf(project, call)?.effect === "finds" || !isRepeatable(project, call))
    return !meets(project, leg, ({ acts }) => acts);
  return targetOf(project, call).is === "container" || keepsIr(project, leg);
}

const actingSteps = query((_, { steps }: Body) =>
  steps.filter(({ kind }) => !/^(?:name|literal|this|cast|conditional|lambda)$/.test(kind)),
);

/** Whether something with such effects may run on a leg. A constructor or a destructor may do anything. */
export function meets(
  project: Project,
  leg: Leg,
  test: (effects: Effects, expr: Expr | undefined) => boolean,
): boolean {
  const [low, high] = hullOf(leg);
  const ends = ({ endStep, declarations }: Local) =>
    endStep >= low &&
    endStep < high &&
    (leg.from <= endStep || leg.to < leg.from || (declarations[0]?.step ?? 0) > low) &&
    leg.blockers !== undefined;
  const runsHidden =
    destructedIn(project, leg.body).some(ends) ||
    constructedIn(project, leg.body).some(({ step }) => passes(project, leg, step));
  if (runsHidden && test(EVERYTHING, undefined)) return true;
  return passesAny(project, leg, actingSteps(project, leg.body), (expr) =>
    effectsOf(project, expr).some((effects) => test(effects, expr)),
  );
}

/** Whether nothing on a leg may write anything but its function's own locals. */
export const isQuiet = query(
  (project, leg: Leg): boolean => !meets(project, leg, ({ writes, writesUnnamed }) => writesUnnamed || writes.size > 0),
);

/** Whether nothing on a leg may write what a pointer or a reference shows. */
export const isStill = query(
  (project, leg: Leg): boolean => isQuiet(project, leg) && !meets(project, leg, ({ writesOwn }) => writesOwn === true),
);

export const keepsIr = query((project, leg: Leg): boolean => !meets(project, leg, ({ changesIr }) => changesIr));
