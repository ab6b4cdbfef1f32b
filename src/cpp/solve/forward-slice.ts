/** Where the value of an expression may go. Unlike the solver it ignores the order of statements, so it finds more. */

import { type Project, query } from "../index/project.js";
import {
  assignmentTo,
  type Body,
  type Call,
  calleeName,
  callOf,
  type Expr,
  isNamed,
  type Local,
  partsOf,
  receiverOf,
  subjectOf,
} from "../lower/tree.js";
import { accessOf } from "../resolve/accesses.js";
import { calleesOf, callersOf, type Shortfall } from "../resolve/call-graph.js";
import { areNamesakes, declaredType, isNumber, isScalar } from "../resolve/classes.js";
import { kindOf, targetOf, typeOf, typeOfLocal, variableOf } from "../resolve/meaning.js";
import { mentionsIn, mentionsOf } from "../resolve/mentions.js";
import type { Declaration } from "../syntax/declarations.js";
import { isConstructedFrom } from "./hidden-calls.js";
import { followersOf } from "./legs.js";
import { typesFilledBy } from "./lists.js";

export interface Reach {
  readonly exprs: readonly Expr[];
  readonly bodies: ReadonlySet<Body>;
  /** Whether it goes where it cannot be followed: into an indirect call, or a mention that is not understood. */
  readonly isLost: boolean;
  /** The files that take the address of a function which returns it. */
  readonly hookedIn: ReadonlySet<string>;
  /** Whether it goes on past a limit. */
  readonly isCut: boolean;
}

export interface Scope {
  /** Whether to go on into what LLVM makes of the value, such as a GEP of a pointer or the type of a value. */
  readonly derives: boolean;
  /** How many times to go on into other functions. */
  readonly hops: number;
  /** Whether only a whole answer is of use, so that the search may end once it is sure to be cut. */
  readonly isAllOrNothing?: boolean;
}

const readersOf = query((project, variable: Declaration): Expr[] =>
  mentionsOf(project, variable).found.filter((mention) => {
    const meant = isNamed(mention) ? variableOf(project, mention) : undefined;
    return meant ? areNamesakes(project, meant, variable) : mention.kind === "member";
  }),
);

/** Whether a conversion makes a number of a value, or an object of the project's. */
function hides(project: Project, conversion: Expr): boolean {
  const type = typeOf(project, conversion);
  return isNumber(type) ? type.name !== "bool" : !kindOf(project, conversion) && type.declaration !== undefined;
}

const isUnfollowed = (shortfall: Shortfall | undefined): boolean =>
  shortfall?.why === "address taken" || shortfall?.why === "implicit";

const MAX_BODIES = 16;

export function forwardSlice(project: Project, origins: readonly Expr[], scope: Scope): Reach {
  const { derives, hops, isAllOrNothing } = scope;
  const reached = new Map(origins.map((origin) => [origin, 0]));
  const filled = new Set<unknown>();
  const unreached = new Map<Local, readonly Expr[]>();
  let isLost = false;
  let isCut = false;
  const hookedIn = new Set<string>();
  let depth = 0;
  // A typeless load or GEP uses up the record of its own pointee, and hands on only one that is nested in another type.
  let isNested = false;
  const unwrappers: Expr[] = [];
  const bodies = new Set<Body>();
  const add = (exprs: readonly Expr[], further = 0) => {
    for (const expr of exprs) {
      if (!reached.has(expr)) reached.set(expr, depth + further);
      if (isAllOrNothing) isCut ||= bodies.add(expr.body).size > MAX_BODIES;
    }
  };
  const mayHop = () => {
    isCut ||= depth >= hops;
    return isAllOrNothing ? !isCut : depth < hops;
  };
  const intoReaders = (variable: Declaration) => {
    if (!mayHop()) return;
    add(readersOf(project, variable), 1);
    isCut ||= mentionsOf(project, variable).blind?.why === "limit";
  };

  function intoLocal(local: Local, from: Expr | undefined, further = 0): void {
    const follows = from && !local.isStatic && followersOf(project, from.body, from.step);
    const isLater = (mention: Expr) => !follows || mention.callable !== from.callable || follows(mention.step);
    let waiting = unreached.get(local);
    if (!waiting) {
      waiting = local.mentions.filter((each) => !assignmentTo(each));
      isLost ||= local.callable.body.unknowns.some(({ words }) => words.has(local.name));
    }
    add(waiting.filter(isLater), further);
    unreached.set(
      local,
      waiting.filter((mention) => !reached.has(mention)),
    );
  }

  /** Something is stored into a place, or through it. */
  function intoPlace(place: Expr, from: Expr, isThrough: boolean): void {
    if (filled.has(place)) return;
    filled.add(place);
    const local = place.kind === "name" ? place.local : undefined;
    const variable = isNamed(place) && !local ? variableOf(project, place) : undefined;
    if (variable) {
      add(mentionsIn(place.body, variable.name).filter(isNamed));
      intoReaders(variable);
      isLost ||= variable.type?.isReference === true && isScalar(declaredType(project, variable));
    } else if (local) {
      intoLocal(local, from);
      isLost ||= local.type.isReference === true && local.declarations[0]?.binding !== undefined;
      const { isReference, container } = typeOfLocal(project, local);
      if (!isReference && !(isThrough && (!container || container === "pointer"))) return;
      for (const { value } of local.declarations) if (value) intoPlace(value, value, true);
      const callers = local.position !== undefined && mayHop() ? callersOf(project, local.callable) : undefined;
      const calls = callers?.found ?? [];
      isLost ||= isScalar(typeOfLocal(project, local)) && isUnfollowed(callers?.shortfall);
      for (const argument of calls.flatMap(({ call }) => call.args[local.position ?? 0] ?? []))
        intoPlace(argument, argument, true);
    } else if (place.kind === "call" && targetOf(project, place).is === "project") {
      for (const value of calleesOf(project, place).found.flatMap(({ returns }) => returns))
        intoPlace(value, value, true);
    } else {
      const inner = place.kind === "call" ? subjectOf(place) : partsOf(place)[0];
      // What an operator of a class of the project's gives may be any of its members.
      const { declaration, pointers } = typeOf(project, inner ?? place);
      isLost ||= declaration !== undefined && pointers === 0;
      if (inner) intoPlace(inner, from, true);
      else isLost = true;
    }
  }

  function intoCall(call: Call, expr: Expr): void {
    const target = targetOf(project, call);
    const position = call.args.indexOf(expr);
    if (target.is === "llvm") {
      const { type, signature } = target.row;
      const isOperand = !signature || position <= signature.at + 1;
      const access = accessOf(project, call);
      const isPart = position < 0 && target.row.effect === "reads" && kindOf(project, call) === "value";
      if (derives && (type || isPart) && isOperand) {
        if (access?.pointer !== expr) {
          isNested ||= target.row.operand === undefined;
          add([call]);
        } else if (access.form !== "typed") unwrappers.push(call);
      }
      const becomesPart = derives && (target.row.retypes || /[sS]etBody$/.test(target.row.name));
      const changed = becomesPart && subjectOf(call);
      if (changed) intoPlace(changed, changed, true);
    } else if (target.is === "project" || target.is === "lambda") {
      const callables = position >= 0 && (target.is === "lambda" || mayHop()) ? calleesOf(project, call).found : [];
      isLost ||= callables.some(
        ({ parameters }) => position >= parameters.length || parameters[position]?.type.name === "",
      );
      isLost ||= position >= 0 && isConstructedFrom(project, call, expr);
      for (const parameter of callables.flatMap(({ parameters }) => parameters[position] ?? []))
        intoLocal(parameter, undefined, Number(target.is === "project"));
    } else {
      const receiver = receiverOf(call);
      if (target.is === "container" && position >= 0 && receiver && /^(?:appends|inserts)$/.test(target.method ?? ""))
        intoPlace(receiver, call, true);
      else if (target.is !== "container" || position < 0) add([call]);
      isNested ||= target.is !== "container" && target.is !== "identity";
      isLost ||=
        (target.is === "unknown" && position >= 0 && calleeName(call) !== "assert") ||
        (target.is === "identity" && hides(project, call)) ||
        (target.is === "construction" && target.type.declaration !== undefined);
    }
  }

  for (const [expr, hopsTaken] of reached) {
    depth = hopsTaken;
    if (bodies.add(expr.body).size > MAX_BODIES || (isCut && isAllOrNothing))
      return { exprs: [...reached.keys()], bodies, isLost: true, hookedIn, isCut: true };
    const { parent, holder } = expr;
    if (holder?.role === "return" && (expr.callable.lambda || mayHop())) {
      const { found, shortfall } = callersOf(project, expr.callable);
      add(
        found.map(({ call }) => call),
        1,
      );
      if (shortfall?.why === "address taken") hookedIn.add(shortfall.at.file.path);
      isCut ||= shortfall?.why === "limit";
      isLost ||= isUnfollowed(shortfall);
    } else if (holder?.local) intoLocal(holder.local, expr);
    else if (holder?.statement.kind === "declaration")
      for (const { local } of holder.statement.declared) intoLocal(local, expr);
    else if (parent?.kind === "assignment") {
      if (parent.value === expr) intoPlace(parent.target, parent, false);
      add([parent]);
    } else if (parent?.kind === "call") intoCall(parent, expr);
    else if (parent?.kind === "member" && callOf(parent)) intoCall(parent.parent as Call, expr);
    else if (parent && (derives || parent.kind !== "list") && passesOn(parent, expr)) {
      add([parent]);
      isLost ||= parent.kind === "cast" && hides(project, parent);
      // A list may fill a struct, whose members are read under their own names.
      if (parent.kind === "list") for (const field of fieldsFilledBy(project, parent)) intoReaders(field);
    }
    if (isNested) add(unwrappers.splice(0));
  }
  return { exprs: [...reached.keys()], bodies, isLost, hookedIn, isCut };
}

/** Whether an expression may have the value of one of its parts, or lead to it. */
function passesOn(whole: Expr, part: Expr): boolean {
  if (whole.kind === "binary") return /^[-+,]$/.test(whole.operator);
  if (whole.kind === "conditional") return whole.condition !== part;
  if (whole.kind === "index") return whole.index !== part;
  return whole.kind !== "unary" || whole.operator !== "!";
}

function fieldsFilledBy(project: Project, list: Expr): Declaration[] {
  return (typesFilledBy(project, list) ?? []).flatMap(
    ({ declaration }) => declaration?.members?.filter(({ kind }) => kind === "variable") ?? [],
  );
}
