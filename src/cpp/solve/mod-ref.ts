/** Whether a variable keeps its value along a leg. */

import { onlyReads } from "../../llvm/library.js";
import { obtain } from "../../text/groups.js";
import { type Project, query, table } from "../index/project.js";
import {
  type Body,
  type Call,
  type Callable,
  calleeName,
  type Expr,
  type Local,
  localsOf,
  receiverOf,
} from "../lower/tree.js";
import { calleesOf, callersOf } from "../resolve/call-graph.js";
import { type CppType, declaredType, isConst, isRef, isScalar } from "../resolve/classes.js";
import { targetOf, typeOf, typeOfLocal } from "../resolve/meaning.js";
import type { Declaration } from "../syntax/declarations.js";
import { isQuiet, isStill, meets } from "./effects.js";
import { hullOf, type Leg, mayFollow, passes } from "./legs.js";
import { wholeWritesOf } from "./objects.js";
import type { Store } from "./store.js";
import { storesIntoLocal, storesIntoVariable } from "./stores.js";

const MAX_CALLERS = 200;

/** Whether a store that may happen at any time after it is set up can strike on a leg. */
export function mayStrike(project: Project, local: Local, { at }: Store, leg: Leg): boolean {
  const declared = local.declarations[0]?.step;
  const isSetUp =
    at.body !== leg.body ||
    leg.isLoose ||
    at.callable !== local.callable ||
    mayFollow(project, leg.body, at.step, leg.to, declared);
  return isSetUp && ((passes(project, leg, at.step) && at.kind !== "lambda") || !isQuiet(project, leg));
}

export function keepsLocal(project: Project, local: Local, leg: Leg): boolean {
  const type = typeOfLocal(project, local);
  // What a reference or a static names can change under another name. A builder, a context or a module stays itself.
  const isObject =
    type.pointers === 0 &&
    (type.declaration !== undefined || /^(?:builder|context|module|layout)$/.test(type.kind ?? "")) &&
    !isRef(type);
  const mayMove =
    (type.isReference && !isObject && !(type.pointers === 0 && type.kind)) || (local.isStatic && !isConst(type));
  if (mayMove && (!isStill(project, leg) || (local.position === undefined && leg.blockers && type.isReference)))
    return false;
  if (local.declarations.some(({ step }) => passes(project, leg, step))) return false;
  if (isObject && type.kind && (type.kind !== "layout" || isConst(type))) return true;
  // What an array of types holds is read through the pointer to it.
  if (type.kind === "type" && type.pointers > Number(!isRef(type)) && !type.isArray && !isStill(project, leg))
    return false;
  // So is what a view shows, though one that was passed in shows no local of this call.
  if (type.container === "view" || (type.container === "pointer" && (type.args[0]?.pointers ?? 0) > 0)) {
    const isPassedIn = local.position !== undefined && storesIntoLocal(project, local, []).length === 0;
    if (!(isPassedIn ? isQuiet : isStill)(project, leg)) return false;
  }
  const stores = [
    ...storesIntoLocal(project, local, []),
    ...(isScalar(type) || (!type.container && !type.isArray) ? [] : storesIntoLocal(project, local, ["[]"])),
  ];
  const [low, high] = hullOf(leg);
  return !stores.some((store) =>
    store.lingers
      ? mayStrike(project, local, store, leg)
      : store.at.step >= low && store.at.step <= high && passes(project, leg, store.at.step),
  );
}

/** The writes of a member or a global, and the functions that may lead to one. */
interface Writers {
  readonly writes: ReadonlySet<Expr>;
  readonly callables: ReadonlySet<Callable>;
  /** Whether one of them has no caller in the checkout, so that a callback may be what calls it. */
  readonly isExported: boolean;
}

const writers = table<Declaration, Writers | undefined>();

/** Undefined where code that is out of sight, or an indirect call, may lead to a write. */
function writersOf(project: Project, variable: Declaration, asked: Expr): Writers | undefined {
  return obtain(writers(project), variable, () => {
    const { owner } = variable.item.scope;
    const stores = storesIntoVariable(project, variable, [], asked);
    if (stores.some(({ lingers, gap }) => lingers || gap?.kind === "variable")) return undefined;
    const wholes = owner ? wholeWritesOf(project, owner) : [];
    if (!wholes) return undefined;
    // What a constructor gives its own object is there before anything can read it.
    const isShared = variable.keywords.includes("static");
    const isInitial = ({ at }: Store) =>
      at.kind === "assignment" &&
      at.target.kind === "name" &&
      (at.operator === "init" || (!isShared && at.body.item.defines?.name === owner?.name && !at.callable.lambda));
    const writes = new Set([...stores.map(({ at }) => at), ...wholes]);
    const callables = new Set(
      [...stores.filter((store) => !isInitial(store)).map(({ at }) => at), ...wholes].map(({ callable }) => callable),
    );
    let isExported = false;
    for (const callable of callables) {
      const { found, shortfall } = callersOf(project, callable);
      const isEntry = shortfall?.why === "no caller" || callable.body.item.defines?.name === "main";
      isExported ||= shortfall?.why === "no caller";
      if ((shortfall && !isEntry) || callables.size > MAX_CALLERS) return undefined;
      for (const { call } of found) {
        writes.add(call);
        callables.add(call.callable);
      }
    }
    return { writes, callables, isExported };
  });
}

const isConstant = query(
  (_, { type, keywords }: Declaration) =>
    keywords.includes("constexpr") ||
    (type !== undefined && (type.constness >> type.pointers) % 2 === 1 && !type.isReference),
);

const containersOf = query((project, body: Body) =>
  localsOf(body).filter((local) => typeOfLocal(project, local).container && !local.type.isReference),
);

const holds = (type: CppType, owner: Declaration): boolean =>
  type.pointers === 0 && (type.declaration === owner || type.args.some((each) => holds(each, owner)));

const MAX_FREE_DEPTH = 3;

const callsAndDeletes = query((_, { steps }: Body) =>
  steps.filter((each) => each.kind === "call" || (each.kind === "unary" && each.operator === "delete")),
);

/** Whether an expression may end the life of the object that a member is in. */
function mayFree(project: Project, expr: Expr, owner: Declaration, depth = 0): boolean {
  const isFree = expr.kind === "call" && /free|destroy|dispose/i.test(calleeName(expr));
  const target = expr.kind === "call" ? targetOf(project, expr) : undefined;
  // A container that grows or shrinks may move or destroy its elements.
  const isResized = target?.is === "container" && !onlyReads(target.method);
  const container = isResized ? receiverOf(expr as Call) : undefined;
  const freed = expr.kind === "unary" && expr.operator === "delete" ? [expr.operand] : isFree ? expr.args : [];
  // Past the first call, only those are followed that are handed such an object.
  const isHanded = (call: Call) => call.args.some((each) => typeOf(project, each).declaration === owner);
  const isFollowed =
    expr.kind === "call" && target?.is === "project" && (depth === 0 || (depth < MAX_FREE_DEPTH && isHanded(expr)));
  const callees = isFollowed ? calleesOf(project, expr).found : [];
  return (
    callees.some(({ body }) =>
      callsAndDeletes(project, body).some((each) => mayFree(project, each, owner, depth + 1)),
    ) ||
    freed.some((each) => typeOf(project, each).declaration === owner) ||
    (container !== undefined && typeOf(project, container).args.some((each) => holds(each, owner)))
  );
}

/** First by what the calls on the leg may write; if that is too much, by who may call the variable's writers. */
export function keepsVariable(project: Project, variable: Declaration, asked: Expr, leg: Leg): boolean {
  const { owner } = variable.item.scope;
  if (owner && asked.kind === "member" && asked.object.kind !== "this") {
    const endsOwner = (local: Local) =>
      local.endStep >= leg.from && local.endStep < leg.to && holds(typeOfLocal(project, local), owner);
    if (containersOf(project, leg.body).some(endsOwner)) return false;
    if (meets(project, leg, (_, expr) => expr !== undefined && mayFree(project, expr, owner))) return false;
  }
  if (isConstant(project, variable)) return true;
  return !meets(project, leg, ({ writes, writesUnnamed }, expr) => {
    if (!writesUnnamed && !writes.has(variable.name)) return false;
    const known = declaredType(project, variable).isReference ? undefined : writersOf(project, variable, asked);
    if (!known || expr?.kind === "unknown") return true;
    if (!expr) return known.isExported;
    if (known.writes.has(expr)) return true;
    const target = expr.kind === "call" ? targetOf(project, expr) : undefined;
    if (target?.is === "unknown") return target.isIndirect && known.isExported;
    const isOwn = expr.kind === "call" && (target?.is === "project" || target?.is === "lambda");
    return isOwn && calleesOf(project, expr).found.some((callable) => known.callables.has(callable));
  });
}
