/** The operators of the project's that an expression may call. */
import type { Project } from "../index/project.js";
import type { Expr } from "../lower/tree.js";
import { ancestry, type CppType, classType, isNumber, isRef, ownerOf, resolveType, UNKNOWN_TYPE } from "./classes.js";
import { typeOf } from "./meaning.js";

function operandsOf(expr: Expr): readonly Expr[] {
  if (expr.kind === "binary") return [expr.left, expr.right];
  if (expr.kind === "assignment") return [expr.target, expr.value];
  if (expr.kind === "index") return [expr.object, expr.index];
  return expr.kind === "unary" ? [expr.operand] : [];
}

/** Whether an object may be of the class that an operator takes. Only a class can overload one. */
function mayFit(project: Project, given: CppType, wanted: CppType): boolean {
  if ([given, wanted].some((type) => type.pointers > 0 || isNumber(type) || (isRef(type) && type.kind))) return false;
  if (given.declaration && wanted.declaration)
    return ancestry(project, given.declaration).classes.includes(wanted.declaration);
  const isKnown = (type: CppType) => type.declaration ?? type.isForeign;
  if (!isKnown(given) || !isKnown(wanted)) return true;
  return given.name === wanted.name || (given.kind !== undefined && given.kind === wanted.kind);
}

export interface Overload {
  /** Whether it is no method of its first operand. */
  readonly isFree: boolean;
  /** The type that takes each operand. */
  readonly types: readonly CppType[];
}

export function overloadsOf(project: Project, expr: Expr): Overload[] {
  const symbol = expr.kind === "index" ? "[]" : "operator" in expr ? expr.operator : "";
  const declarations = project.declarationsSeenFrom(expr.body.item.file, `operator${symbol}`);
  if (declarations.length === 0) return [];
  const given = operandsOf(expr).map((each) => typeOf(project, each));
  return declarations.flatMap((declaration) => {
    const { parameters = [], item } = declaration;
    const owner = ownerOf(project, declaration);
    const taken = parameters.map(({ type }) => resolveType(project, type, item));
    const types = owner ? [classType(project, owner), ...taken] : taken;
    const fits = (type: CppType, index: number) => mayFit(project, given[index] ?? UNKNOWN_TYPE, type);
    // The postfix forms have a parameter more.
    const isCounted = types.length === given.length || /^(?:\+\+|--)$/.test(symbol);
    return isCounted && types.slice(0, owner ? 1 : given.length).some(fits) ? { isFree: !owner, types } : [];
  });
}

/** The types with which an operator of the project's may take one of its operands. */
export function typesTaking(project: Project, operand: Expr): CppType[] {
  const position = operand.parent ? operandsOf(operand.parent).indexOf(operand) : -1;
  return operand.parent && position >= 0
    ? overloadsOf(project, operand.parent).flatMap(({ types }) => types[position] ?? [])
    : [];
}
