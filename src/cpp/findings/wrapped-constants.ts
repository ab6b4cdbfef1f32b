/** Code that expects a global inside a constant cast or GEP, which opaque pointers do not have. */

import { C_CLASS_TEST, CAST_STRIPPERS, NAME_GETTERS, OPERAND_AT } from "../../llvm/accessors.js";
import { CHECKED_CASTS, isSubclass } from "../../llvm/classes.js";
import { CONSTANT_WRAPPERS, GLOBAL_LOOKUPS, OPERAND_GETTERS, TABLE_DEPTHS } from "../../llvm/constant-tables.js";
import {
  type Body,
  type Call,
  calleeName,
  callOn,
  callTaking,
  codeOf,
  type Expr,
  isNamed,
  localOf,
  numberIn,
  receiverOf,
  subexpressions,
  subjectOf,
} from "../lower/tree.js";
import { calleesOf } from "../resolve/call-graph.js";
import { classOf, targetOf } from "../resolve/meaning.js";
import { stringIn, stringsIn } from "../rewrite/attributes.js";
import type { Site } from "../site.js";
import { originsOf } from "../solve/classes.js";
import { forwardSlice } from "../solve/forward-slice.js";
import { classesTestedBy, factsBefore } from "../solve/guards.js";
import { nodeAt } from "../solve/nodes.js";
import { sliceOf } from "../solve/solver.js";

const MAX_STEPS = 6;
/** The fields of an annotation that hold its text and its file's name. */
const ANNOTATION_STRINGS: readonly (number | undefined)[] = [1, 2];

const callsIn = (body: Body): Call[] => body.steps.filter((each) => each.kind === "call");

/** The class that a call casts its argument to, or tests it for. */
export function classAskedBy(call: Expr | undefined): string | undefined {
  if (call?.kind !== "call" || !isNamed(call.callee)) return undefined;
  return CHECKED_CASTS.has(call.callee.name) ? call.callee.type.args[0]?.name : classesTestedBy(call)[0];
}

export const expectsWrapper = (call: Expr | undefined): boolean => CONSTANT_WRAPPERS.has(classAskedBy(call) ?? "");

/** Whether a call takes the operand that a cast or a GEP applies to. */
const unwraps = (call: Expr): boolean =>
  call.kind === "call" && OPERAND_AT.has(calleeName(call)) && numberIn(call.args.at(-1)) === 0;

/** Whether the function also deals with a value that is the global itself. */
export function allowsBareGlobal(value: Expr): boolean {
  const code = codeOf(value);
  const aliases = value.body.steps.flatMap((each) => (codeOf(each) === code && each.holder?.local?.mentions) || []);
  return value.body.steps
    .filter((each) => (each.kind === value.kind && codeOf(each) === code) || aliases.some((one) => one === each))
    .some(
      (each) =>
        isSubclass(classAskedBy(callTaking(each)), "GlobalValue") || CAST_STRIPPERS.test(calleeName(callOn(each))),
    );
}

/** The casts of the C++ class through which an expression has its value. */
function castsBehind({ project }: Site, expr: Expr): Call[] {
  const { nodes } = sliceOf(project, nodeAt(project, expr, []), { limit: 4 });
  return [...nodes].flatMap((node) => (node.expr.kind === "call" && classAskedBy(node.expr) ? node.expr : []));
}

/** The names, one of which tests have found a variable's global to have. */
function tableNamedFor(site: Site, expr: Expr): string[] {
  const local = localOf(expr);
  const asksName = (part: Expr) =>
    part.kind === "call" && NAME_GETTERS.has(calleeName(part)) && localOf(subjectOf(part)) === local;
  const facts =
    local &&
    factsBefore(site.project, expr, ({ condition, holds }) => {
      const parts = subexpressions(condition);
      if (!parts.some(asksName)) return undefined;
      // `strcmp` gives 0 for equal names.
      const isInverted =
        calleeName(condition) === "strcmp" || (condition.kind === "binary" && condition.operator === "!=");
      return holds === isInverted ? undefined : parts.flatMap((part) => stringIn(part) ?? []);
    });
  return facts ? facts.flat() : [];
}

/** How many operands further down an expression the globals of a table are: 0 for one of them. */
function distancesOf(site: Site, expr: Expr | undefined, steps = 0): number[] {
  if (!expr || steps > MAX_STEPS) return [];
  const depthsOf = (names: readonly (string | undefined)[]) =>
    names.flatMap((name) => TABLE_DEPTHS.get(name ?? "") ?? []);
  const named = depthsOf(tableNamedFor(site, expr));
  if (named.length > 0) return named;
  return originsOf(site.project, expr).flatMap((origin) => {
    if (origin.kind !== "call") {
      // The solver proves nothing of what a `Use` holds, but a finding needs only where it came from.
      const sources = localOf(origin)?.declarations.filter(() => classOf(site.project, origin) === "Use") ?? [];
      return [
        ...depthsOf(tableNamedFor(site, origin)),
        ...sources.flatMap(({ value }) => distancesOf(site, value, steps + 1)),
      ];
    }
    const name = calleeName(origin);
    if (GLOBAL_LOOKUPS.has(name)) return depthsOf(origin.args.flatMap((each) => stringsIn(site, each)));
    const isSame = name === "get" || name.startsWith(C_CLASS_TEST);
    if (!isSame && !OPERAND_GETTERS.has(name)) return [];
    return distancesOf(site, subjectOf(origin), steps + 1).map((distance) => distance - Number(!isSame));
  });
}

const isTableEntry = (site: Site, expr: Expr | undefined): boolean => distancesOf(site, expr).includes(0);

export interface Reader {
  /** The cast to a wrapper's class, or else the call that takes the wrapper's operand. */
  readonly call: Call;
  readonly entry: Expr;
}

/** The functions that a table's name reaches, and those that they call in the same file. */
function bodiesAround({ project }: Site, name: Expr): Set<Body> {
  const bodies = new Set(forwardSlice(project, [name], { derives: false, hops: 1 }).bodies);
  const isGivenValue = (call: Call) =>
    call.args.some((each) => isSubclass(classOf(project, each), "Value") || classOf(project, each) === "LLVMValueRef");
  for (const call of [...bodies].flatMap(callsIn)) {
    if (targetOf(project, call).is !== "project" || !isGivenValue(call)) continue;
    for (const { body } of calleesOf(project, call).found) if (body.item.file === call.body.item.file) bodies.add(body);
  }
  return bodies;
}

/** Where the entries of the table with this name are taken for casts or GEPs. */
export function readersOfTable(site: Site, name: Expr): Reader[] {
  return [...bodiesAround(site, name)].flatMap(callsIn).flatMap((call) => {
    const entry = expectsWrapper(call) || unwraps(call) ? subjectOf(call) : undefined;
    if (!entry || !isTableEntry(site, entry) || allowsBareGlobal(entry)) return [];
    const isReportedAtCast =
      castsBehind(site, entry).some(expectsWrapper) || originsOf(site.project, entry).some(expectsWrapper);
    return isReportedAtCast ? [] : { call, entry };
  });
}

/**
 * The call that `stripPointerCasts()` can replace. The entry is a cast or a GEP of zeros, so both give the same if its
 * operand is a global: the program says so with a `cast`, and of an annotation's two strings it is always true.
 */
export function strippableIn(site: Site, { call, entry }: Reader): Call | undefined {
  const afterCast = calleeName(call) === "cast" ? callOn(call) : undefined;
  const unwrapping = unwraps(call) ? call : afterCast;
  const user = unwrapping && unwraps(unwrapping) && receiverOf(unwrapping) ? callTaking(unwrapping) : undefined;
  if (!isSubclass(classAskedBy(user), "GlobalValue") || distancesOf(site, entry).some((each) => each !== 0))
    return undefined;
  const origins = originsOf(site.project, entry);
  const isOnlyEntry = origins.every((each) => isTableEntry(site, each));
  const isString = origins.every(
    (each) =>
      each.kind === "call" &&
      ANNOTATION_STRINGS.includes(numberIn(each.args[0])) &&
      classOf(site.project, receiverOf(each)) === "ConstantStruct",
  );
  return isOnlyEntry && (calleeName(user) === "cast" || isString) ? unwrapping : undefined;
}

/** The origins of a value in its own function, past the C API's casts. */
function originsPastCasts(site: Site, expr: Expr | undefined): Expr[] {
  return (expr ? originsOf(site.project, expr, [], 0) : []).flatMap((origin) =>
    calleeName(origin).startsWith(C_CLASS_TEST) ? originsPastCasts(site, subjectOf(origin as Call)) : origin,
  );
}

export function isCallArgument(site: Site, expr: Expr): boolean {
  return originsPastCasts(site, expr).some(
    (each) =>
      each.kind === "call" &&
      (calleeName(each) === "getArgOperand" ||
        (OPERAND_GETTERS.has(calleeName(each)) && isSubclass(classOf(site.project, receiverOf(each)), "CallBase"))),
  );
}

/** Where the global whose initializer a call asks for is only ever taken out of a constant GEP. */
export function readersOfString(site: Site, asking: Call): Reader[] {
  const { project } = site;
  const origins = originsPastCasts(site, subjectOf(asking));
  const takesBase = (origin: Expr) =>
    unwraps(origin) ||
    (calleeName(origin) === "getPointerOperand" && classOf(project, receiverOf(origin as Call)) === "GEPOperator");
  if (!origins.every(takesBase)) return [];
  return (origins as Call[]).flatMap((origin) => {
    const wrapper = subjectOf(origin) as Expr;
    const casts = castsBehind(site, wrapper).filter(expectsWrapper);
    const isPlain = /^(?:Constant|User)$/.test(classOf(project, wrapper) ?? "");
    const readers = casts.length > 0 ? casts : isPlain && isCallArgument(site, wrapper) ? [origin] : [];
    return readers
      .map((call) => ({ call, entry: subjectOf(call) as Expr }))
      .filter(({ entry }) => !allowsBareGlobal(entry) && !isTableEntry(site, entry));
  });
}
