/** What evaluating an expression may do. Only what is known to be harmless counts as that. */

import {
  CONSOLES,
  MEMORY_WRITERS,
  onlyReads,
  PURE_FUNCTIONS,
  STREAMS,
  STRING_BUFFERS,
  STRING_QUERIES,
} from "../../llvm/library.js";
import { type Project, query } from "../index/project.js";
import {
  type Body,
  type Call,
  type Callable,
  calleeName,
  type Expr,
  isNamed,
  type Local,
  localsOf,
  numberIn,
  partsOf,
  receiverOf,
  subexpressions,
} from "../lower/tree.js";
import { callablesOf, calleesOf, defaultsOf } from "../resolve/call-graph.js";
import { type CppType, isNumber, isScalar, membersNamed } from "../resolve/classes.js";
import { rowOf, targetOf, typeOf, typeOfLocal } from "../resolve/meaning.js";
import { type Overload, overloadsOf } from "../resolve/operators.js";
import {
  declarationConstructs,
  hasCleanup,
  hasOwnInserter,
  isCallback,
  isConstructedFrom,
  listConstructs,
  makesOrEnds,
  ownsCode,
  runsCode,
} from "./hidden-calls.js";
import { hullOf, type Leg, passes, passesAny } from "./legs.js";
import { fillsMemory, outputsOf } from "./outputs.js";
import { isWatched } from "./watched.js";

/** What one expression does by itself, its parts aside. */
type Act =
  | { readonly does: "nothing" | "builds" | "changes ir" | "anything" }
  | { readonly does: "writes"; readonly target: Expr }
  | { readonly does: "runs"; readonly callables: readonly Callable[] };

const [NOTHING, BUILDS, CHANGES_IR, ANYTHING] = [
  { does: "nothing" },
  { does: "builds" },
  { does: "changes ir" },
  { does: "anything" },
] as const;
const GETTER = /^(?:get(?!OrCreate|OrInsert)|is)(?:[A-Z_]|$)/;
const MAX_CALLABLES = 150;

function actOfOperator(project: Project, operand: Expr, operator: string): Act {
  const { declaration, pointers, kind } = typeOf(project, operand);
  if (!declaration || pointers > 0 || kind) return NOTHING;
  const overloads = membersNamed(project, declaration, `operator${operator}`);
  const callables = overloads.flatMap((each) => callablesOf(project, each));
  if (callables.length >= Math.max(1, overloads.length)) return { does: "runs", callables };
  return operator === "&" ? NOTHING : ANYTHING;
}

function actOfCall(project: Project, call: Call): Act {
  const target = targetOf(project, call);
  const isGetter = call.args.length === 0 && GETTER.test(calleeName(call));
  switch (target.is) {
    case "llvm":
      if (call.args.some((each) => isCallback(project, each))) return ANYTHING;
      if (fillsMemory(project, call))
        return target.row.effect === "changes" ? ANYTHING : { does: "writes", target: call };
      if (target.row.effect === "builds")
        return target.row.owner === "builder" && hasOwnInserter(project, call)
          ? { does: "writes", target: call }
          : BUILDS;
      return target.row.effect === "changes" ? CHANGES_IR : NOTHING;
    case "identity": {
      const [moved] = calleeName(call) === "move" ? call.args : [];
      return moved && !isScalar(typeOf(project, moved)) ? { does: "writes", target: moved } : NOTHING;
    }
    case "container":
      if (onlyReads(target.method)) return NOTHING;
      return makesOrEnds(project, call, target.type) ? ANYTHING : { does: "writes", target: receiverOf(call) ?? call };
    case "library": {
      const receiver = receiverOf(call);
      if (receiver && isGetter && STREAMS.test(typeOf(project, receiver).name))
        return { does: "writes", target: receiver };
      if (isGetter || PURE_FUNCTIONS.has(target.name) || STRING_QUERIES.has(target.name)) return NOTHING;
      if (call.args.some((each) => isCallback(project, each))) return ANYTHING;
      if (!receiver) return MEMORY_WRITERS.has(target.name) ? { does: "writes", target: call } : BUILDS;
      // Any other object may hold code of the project's, as a pass manager does.
      return STRING_BUFFERS.has(typeOf(project, receiver).name) ? { does: "writes", target: receiver } : ANYTHING;
    }
    case "construction":
      if (runsCode(project, target.type, true)) return ANYTHING;
      return call.form === "new" ? BUILDS : NOTHING;
    case "unknown":
      return isGetter && !target.isIndirect ? NOTHING : ANYTHING;
    default: {
      if (call.args.some((each) => isConstructedFrom(project, call, each))) return ANYTHING;
      const { found, shortfall } = calleesOf(project, call);
      if (!shortfall) return { does: "runs", callables: [...found, ...defaultsOf(project, call)] };
      return isGetter && found.length === 0 ? NOTHING : ANYTHING;
    }
  }
}

const isConsole = (stream: Expr): boolean =>
  stream.kind === "binary" ? isConsole(stream.left) : CONSOLES.has(isNamed(stream) ? stream.name : calleeName(stream));

/** The operators of the project's that an expression may call, if an operand is known to be an object. */
function overloadsRunBy(project: Project, expr: Expr): Overload[] {
  const isObject = (type: CppType) => type.name !== "" && type.pointers === 0 && !isNumber(type);
  const overloads = overloadsOf(project, expr);
  return overloads.length > 0 && partsOf(expr).some((part) => isObject(typeOf(project, part))) ? overloads : [];
}

const actOf = query((project, expr: Expr): Act => {
  switch (expr.kind) {
    case "call":
      return actOfCall(project, expr);
    case "assignment": {
      const replaced = { ...typeOf(project, expr.target), isReference: false };
      const runs =
        expr.operator !== "init" && (ownsCode(project, replaced, false) || overloadsRunBy(project, expr).length > 0);
      return runs ? ANYTHING : { does: "writes", target: expr.target };
    }
    case "unary":
      if (expr.operator === "delete") return typeOf(project, expr.operand).kind ? CHANGES_IR : ANYTHING;
      return /^(?:\+\+|--)$/.test(expr.operator)
        ? { does: "writes", target: expr.operand }
        : actOfOperator(project, expr.operand, expr.operator);
    case "binary":
      if (!isConsole(expr.left) && overloadsRunBy(project, expr).some(({ isFree }) => isFree)) return ANYTHING;
      if (expr.operator !== "<<" || isScalar(typeOf(project, expr.left)) || expr.left.kind === "literal")
        return actOfOperator(project, expr.left, expr.operator);
      return isConsole(expr.left) ? BUILDS : { does: "writes", target: expr };
    case "index": {
      const { container, pointers, name } = typeOf(project, expr.object);
      // Looking up a key that a map lacks adds it.
      const mayAdd = pointers === 0 && (container === "map" || (name === "" && numberIn(expr.index) === undefined));
      if (mayAdd && container === "map") return { does: "writes", target: expr.object };
      return mayAdd ? BUILDS : actOfOperator(project, expr.object, "[]");
    }
    case "member":
      return expr.isArrow ? actOfOperator(project, expr.object, "->") : NOTHING;
    case "list":
      return listConstructs(project, expr) ? ANYTHING : NOTHING;
    case "unknown":
      return ANYTHING;
    default:
      return NOTHING;
  }
});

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
