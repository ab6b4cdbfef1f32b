/** Writes of a member that no other function can see, since their own function replaces the value first. */

import { type Project, query } from "../index/project.js";
import { type Assignment, type Block, type Expr, isNull, type Local, subexpressions } from "../lower/tree.js";
import { type CppType, elementOf } from "../resolve/classes.js";
import { kindOf, targetOf, typeOf, typeOfLocal, variableOf } from "../resolve/meaning.js";
import { listConstructs } from "./hidden-calls.js";
import { blockAt } from "./legs.js";
import { placeCodeOf } from "./places.js";

/** Whether an object of the project's is used as a whole. A copy of it takes its members along. */
export function isUsedWhole(project: Project, expr: Expr): boolean {
  const { declaration, pointers } = typeOf(project, expr);
  return declaration !== undefined && pointers === 0 && !kindOf(project, expr) && expr.parent?.kind !== "member";
}

/** Whether a local may have members of its own, whose writes are no writes of the local. */
export function hasMembers(project: Project, local: Local): boolean {
  const type = typeOfLocal(project, local);
  const holdsObject = (each: CppType): boolean =>
    each.pointers === 0 && !each.kind && (each.declaration !== undefined || each.args.some(holdsObject));
  const isDotted = ({ parent }: Expr) => parent?.kind === "member" && !parent.isArrow;
  const isUnknown = !type.isForeign && !type.kind && type.pointers === 0;
  return holdsObject(type.isArray ? elementOf(type) : type) || (isUnknown && local.mentions.some(isDotted));
}

/** Whether a step can neither hand on the member that a write has set, nor run code that reads it. */
function isBlind(project: Project, step: Expr, { target }: Assignment): boolean {
  switch (step.kind) {
    case "call":
      return targetOf(project, step).is === "llvm";
    case "assignment": {
      const local = step.target.kind === "name" ? step.target.local : undefined;
      const isInTarget = subexpressions(target).some((part) => part.kind === "name" && part.local === local);
      return local !== undefined && !isInTarget && kindOf(project, step.target) !== undefined;
    }
    case "name":
    case "member":
    case "index":
    case "unary":
      return !isUsedWhole(project, step) && !(step.kind === "unary" && /^(?:\+\+|--|delete)$/.test(step.operator));
    case "list":
      return !listConstructs(project, step);
    default:
      return step.kind !== "unknown" && step.kind !== "lambda";
  }
}

/** Whether a block is entered only if a place holds null. */
function findsNull({ assumes }: Block, code: string): boolean {
  const isPlace = (expr: Expr) => placeCodeOf(expr.kind === "assignment" ? expr.target : expr) === code;
  const shows = (test: Expr, holds: boolean): boolean => {
    if (test.kind === "unary" && test.operator === "!") return shows(test.operand, !holds);
    if (test.kind !== "binary") return !holds && isPlace(test);
    return test.operator === (holds ? "==" : "!=") && isNull(test.right) && isPlace(test.left);
  };
  return assumes !== undefined && !assumes.label && shows(assumes.condition, assumes.holds);
}

/** Whether on every path from a write `object->member = value`, the member is set again or found null. */
export const isInterim = query((project, write: Expr): boolean => {
  if (write.kind !== "assignment" || write.operator !== "=" || write.callable.lambda) return false;
  const { body, callable, target } = write;
  if (target.kind !== "member" || target.object.kind !== "name" || !target.object.local) return false;
  const code = placeCodeOf(target);
  const isReplacement = (step: Expr) =>
    step.kind === "assignment" && step.operator === "=" && placeCodeOf(step.target) === code;
  const later = body.steps.filter(({ step }) => step > write.step);
  if (!later.some(isReplacement) || !variableOf(project, target)) return false;
  const pending = new Set([blockAt(body, write.step)]);
  for (const block of pending) {
    const next = later.find(
      (each) =>
        each.step >= block.from && each.step <= block.to && (isReplacement(each) || !isBlind(project, each, write)),
    );
    if (next ? !isReplacement(next) : block.from <= callable.exit && callable.exit <= block.to) return false;
    for (const successor of next ? [] : block.successors) {
      if (successor.from <= write.step) return false;
      if (!findsNull(successor, code)) pending.add(successor);
    }
  }
  return true;
});
