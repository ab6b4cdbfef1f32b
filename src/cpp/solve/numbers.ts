/** Numbers that may have a value which no write gives them. Unlike a null pointer, a 0 can be used. */
import type { Project } from "../index/project.js";
import { type Declared, type Expr, isNamed, localOf, tokenAt } from "../lower/tree.js";
import { isNumber } from "../resolve/classes.js";
import { targetOf, typeOf, variableOf } from "../resolve/meaning.js";
import type { Node } from "./nodes.js";

/** Whether a question is for a number of the program's own, and not for the one in a constant of LLVM's. */
export const asksNumber = (project: Project, { expr, path }: Node): boolean =>
  path.at(-1) === "number" && isNumber(typeOf(project, expr));

/** An element is 0 wherever a list, a constructor or `calloc` leaves it out. */
function isElement(project: Project, expr: Expr): boolean {
  if (expr.kind === "call") return targetOf(project, expr).is === "container";
  if (isNamed(expr)) return expr.kind === "member" && !variableOf(project, expr);
  return expr.kind === "index" || (expr.kind === "unary" && expr.operator === "*");
}

function startsUnwritten({ local, value, each, binding, last }: Declared): boolean {
  if (value) return each === true || binding !== undefined;
  return local.position === undefined && (local.isStatic || tokenAt(local.callable.body, last).text === "}");
}

/** Whether the writes that reach a number may not be all its values. expandVariable decides for members and globals. */
export function mayBeUnwritten(project: Project, node: Node): boolean {
  const { expr } = node;
  if (!asksNumber(project, node)) return false;
  return isElement(project, expr) || localOf(expr)?.declarations.some(startsUnwritten) === true;
}
