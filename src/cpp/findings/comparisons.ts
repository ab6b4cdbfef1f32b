/** Finds where a typed pointer type is compared or used as a key, and whether that tells it from another. */

import { POINTER_CASTS } from "../../llvm/accessors.js";
import { PAIR_MAKERS } from "../../llvm/library.js";
import { type Project, query } from "../index/project.js";
import {
  type Call,
  calleeName,
  callTaking,
  childrenOf,
  codeOf,
  type Expr,
  type Extent,
  isNamed,
  isNull,
  type Local,
  placeOf,
  placeOfToken,
  receiverOf,
  statementOf,
} from "../lower/tree.js";
import { typeOf, typeOfLocal, variableOf } from "../resolve/meaning.js";
import { mentionsOf } from "../resolve/mentions.js";
import { forwardSlice } from "../solve/forward-slice.js";
import { type Node, nodeAt } from "../solve/nodes.js";
import { POINTEE } from "../solve/paths.js";
import type { Place } from "../syntax/source-file.js";
import { areToldApart, type TypedPointer, typedPointersIn, typedPointersOfValuesIn } from "./typed-pointers.js";

type Binary = Extract<Expr, { kind: "binary" }>;

export interface Distinction {
  readonly is: "comparison" | "key";
  readonly expr: Expr;
  readonly at: Place;
  /** Whether two pointer types with different pointees are told apart here. */
  readonly isDispatch: boolean;
  /** Whether it only spares a cast to a type that the value has already. */
  readonly guardsCast: boolean;
  readonly needs: readonly Node[];
}

/** A member, the getter that returns it, and a helper that is given the result. */
const HOPS = 3;

const isComparison = (expr: Expr | undefined): expr is Binary =>
  expr?.kind === "binary" && /^[=!]=$/.test(expr.operator) && !isNull(expr.left) && !isNull(expr.right);

/** An assertion that passes more often does no harm. A project's own macro expands to a choice that calls its handler. */
export function isAsserted(expr: Expr | undefined): boolean {
  if (!expr) return false;
  let call = expr;
  if (expr.kind === "conditional") call = expr.whenFalse;
  else if (expr.kind === "binary" && expr.operator === "||") call = expr.right;
  return /assert/i.test(calleeName(call)) || isAsserted(expr.parent);
}

/** Whether the code that a comparison decides on casts to one of its sides. */
function guardsCast(comparison: Binary): boolean {
  const { body, left, right, parent } = comparison;
  const condition = statementOf(comparison);
  const branching = condition?.parent?.kind === "if" ? condition.parent : undefined;
  const arm = branching?.arms.find((each) => each.condition === condition);
  // After `if (T == PT) return V;` the cast follows the statement.
  const leaves = arm && [arm.body, ...childrenOf(arm.body)].some(({ kind }) => kind === "return");
  const last = leaves && comparison.operator === "==" ? Infinity : (branching?.last ?? parent?.last ?? 0);
  const sides = [codeOf(left), codeOf(right)];
  return body.steps.some(
    (each) =>
      each.kind === "call" &&
      each.first > comparison.last &&
      each.last <= last &&
      POINTER_CASTS.test(calleeName(each)) &&
      each.args.some((argument) => sides.includes(codeOf(argument))),
  );
}

/** Where both branches of a comparison cast, one to its type and one to another: the types that they cast to. */
function destinationsDecidedBy(project: Project, comparison: Binary): Expr[] {
  const condition = statementOf(comparison);
  const branching = condition?.parent?.kind === "if" ? condition.parent : undefined;
  const arm = branching?.arms.at(-1);
  if (!branching?.otherwise || !arm || arm.condition !== condition) return [];
  const sides = [codeOf(comparison.left), codeOf(comparison.right)];
  const castIn = ({ first, last }: Extent) =>
    comparison.body.steps.filter(
      (each) =>
        first <= each.first &&
        each.last <= last &&
        POINTER_CASTS.test(calleeName(callTaking(each))) &&
        typedPointersIn(project, each).length > 0,
    );
  const [taken, other] = [castIn(arm.body), castIn(branching.otherwise)];
  const isSide = (type: Expr) => sides.includes(codeOf(type));
  const [same, different] = comparison.operator === "==" ? [taken, other] : [other, taken];
  return same.some(isSide) && different.length > 0 && !different.some(isSide) ? [...taken, ...other] : [];
}

/** In `T == A || T == B` the two types are treated alike. */
function alternativesAround(comparison: Binary): Expr {
  const joiner = comparison.operator === "==" ? "||" : "&&";
  let top: Expr = comparison;
  while (top.parent?.kind === "binary" && top.parent.operator === joiner) top = top.parent;
  return top;
}

const sidesOf = ({ left, right }: Binary): [Expr, Expr][] => [
  [left, right],
  [right, left],
];

/** The types with which the same function compares the same subject, to another end. */
function rivalsOf(comparison: Binary, subject: Expr): Expr[] {
  const code = codeOf(subject);
  return comparison.body.steps
    .filter(isComparison)
    .filter((other) => alternativesAround(other) !== alternativesAround(comparison))
    .flatMap((other) =>
      sidesOf(other).flatMap(([side, type]) =>
        codeOf(side) === code && !isAsserted(other) && !guardsCast(other) ? type : [],
      ),
    );
}

/** The pointee may be a pointer type in turn, which has to stay typed too. */
const pointeesOf = (project: Project, types: readonly Expr[]): Node[] =>
  types.flatMap((type) => [nodeAt(project, type, ["pointee"]), nodeAt(project, type, ["pointee", "pointee"])]);

const comparisonAt = query((project, expr: Binary): Distinction => {
  const { body, left, right } = expr;
  const typesIn = (each: Expr): readonly TypedPointer[] => typedPointersIn(project, each);
  const tellsApart = ([subject, type]: [Expr, Expr]) => {
    const own = typesIn(type);
    if (own.length === 0) return false;
    const known = [...own, ...typesIn(subject), ...typedPointersOfValuesIn(project, subject)].filter(
      ({ isKnown }) => isKnown,
    );
    // Two tests that are written differently mean different types, whether or not those are known.
    return (
      areToldApart(own, rivalsOf(expr, subject).flatMap(typesIn)) ||
      areToldApart(
        own.filter(({ isKnown }) => isKnown),
        known,
      )
    );
  };
  const isGuard = guardsCast(expr);
  const destinations = destinationsDecidedBy(project, expr);
  return {
    is: "comparison",
    expr,
    // An edit of either side leaves the operator.
    at: placeOfToken(body, left.last + left.parentheses + 1),
    isDispatch: destinations.length > 0 || (!isGuard && sidesOf(expr).some(tellsApart)),
    guardsCast: isGuard,
    needs: [
      ...pointeesOf(project, [left, right]),
      ...destinations.map((type) => nodeAt(project, callTaking(type) as Call, POINTEE)),
    ],
  };
});

const isPair = (expr: Expr | undefined): expr is Call | Extract<Expr, { kind: "list" }> =>
  (expr?.kind === "list" && expr.items.length === 2) || PAIR_MAKERS.has(calleeName(expr));

const firstOf = (expr: Expr | undefined): Expr | undefined =>
  isPair(expr) ? (expr.kind === "list" ? expr.items : expr.args)[0] : expr;

const keysInList = (list: Expr | undefined): Expr[] => {
  const [only] = list?.kind === "call" && list.form === "declaration" ? list.args : [list];
  return only?.kind === "list" ? only.items.flatMap((item) => (isPair(item) && firstOf(item)) || []) : [];
};

/** The keys that one mention of a map is used with. */
function keysAt(map: Expr): Expr[] {
  const { parent } = map;
  if (parent?.kind === "index" && parent.object === map) return [parent.index];
  if (parent?.kind === "assignment" && parent.target === map) return keysInList(parent.value);
  const key = parent?.kind === "member" && parent.parent?.kind === "call" ? firstOf(parent.parent.args[0]) : undefined;
  return key ? [key] : [];
}

const keysOfLocal = ({ mentions, declarations }: Local): Expr[] => [
  ...mentions.flatMap(keysAt),
  ...declarations.flatMap(({ value }) => keysInList(value)),
];

/** The map that an expression would use, if its part is a key or a list of entries. */
function mapUsedBy(user: Expr | undefined): Expr | undefined {
  if (user?.kind === "index") return user.object;
  if (user?.kind === "assignment") return user.target;
  return user?.kind === "call" ? receiverOf(user) : undefined;
}

/** All keys of the map of which an expression is one. */
function keysBeside(project: Project, key: Expr): Expr[] {
  const entry = isPair(key.parent) ? key.parent : key;
  const list = entry.parent?.kind === "list" ? (callTaking(entry.parent) ?? entry.parent) : undefined;
  const declared = list?.holder?.local;
  if (declared) return typeOfLocal(project, declared).container === "map" ? keysOfLocal(declared) : [];
  const map = mapUsedBy((list ?? entry).parent);
  if (!isNamed(map) || typeOf(project, map).container !== "map") return [];
  if (map.kind === "name" && map.local) return keysOfLocal(map.local);
  const variable = variableOf(project, map);
  return [...new Set([map, ...(variable ? mentionsOf(project, variable).found : [])])].flatMap(keysAt);
}

function keyAt(project: Project, expr: Expr): Distinction | undefined {
  const keys = keysBeside(project, expr);
  if (!keys.includes(expr)) return undefined;
  const all = keys.flatMap((key) => typedPointersIn(project, key));
  return {
    is: "key",
    expr,
    at: placeOf(expr),
    isDispatch: areToldApart(typedPointersIn(project, expr), all),
    guardsCast: false,
    needs: pointeesOf(project, keys),
  };
}

/** Where the result of a call that makes a typed pointer type is told from other types. */
export function distinctionsOf(project: Project, maker: Call): Distinction[] {
  const reach = (origins: readonly Expr[]) => forwardSlice(project, origins, { derives: false, hops: HOPS }).exprs;
  const direct = reach([maker]);
  const tables = direct.flatMap(({ parent }) => (parent?.kind === "list" && !callTaking(parent) ? parent : []));
  return [...direct, ...reach(tables)].flatMap((expr) => {
    const { parent } = expr;
    const isMade = () => typedPointersIn(project, expr).some((each) => each.maker === maker);
    if (isComparison(parent)) return !isAsserted(parent) && isMade() ? comparisonAt(project, parent) : [];
    const key = keyAt(project, expr);
    return key && isMade() ? key : [];
  });
}
