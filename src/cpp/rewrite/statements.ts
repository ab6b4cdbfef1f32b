/** When a statement can go. */
import type { Project } from "../index/project.js";
import { type Assignment, codeOf, type Expr, isLabel, type Statement, tokenAt } from "../lower/tree.js";
import { rowOf } from "../resolve/meaning.js";
import type { Site } from "../site.js";
import { isPure } from "../solve/effects.js";
import { writtenAs } from "../syntax/tokens.js";

/** The statement that consists of just this expression, and stands by itself. */
export function wholeStatementOf({ holder }: Expr): Statement | undefined {
  const { statement, role } = holder ?? {};
  const { parent } = statement ?? {};
  const isInHead =
    parent &&
    parent.kind !== "block" &&
    (parent.kind === "if"
      ? parent.arms.some(({ init }) => init === statement)
      : !("body" in parent) || parent.body !== statement);
  return role === "statement" && !isInHead ? statement : undefined;
}

export function neighbourOf(statement: Statement | undefined, distance: number): Statement | undefined {
  const siblings = statement?.parent?.kind === "block" ? statement.parent.statements : [];
  return siblings[siblings.indexOf(statement as Statement) + distance];
}

/** The assignment `X = cast(X)` around a cast. */
export function selfAssignmentOf({ parent }: Expr, operand: Expr): Assignment | undefined {
  return parent?.kind === "assignment" && parent.operator === "=" && codeOf(parent.target) === codeOf(operand)
    ? parent
    : undefined;
}

/** Whether a condition, or what stands in the head of a loop, only reads. */
export function isIdle(project: Project, statement: Statement | undefined): boolean {
  if (statement?.kind === "declaration") return statement.declared.every(({ value }) => isPure(project, value));
  return !statement || (statement.kind === "expression" && isPure(project, statement.value));
}

/** Whether a loop counts a variable of its own, or goes over a range, and does nothing else but its body. */
export function isIdleLoop(
  project: Project,
  { init, condition, update }: Extract<Statement, { kind: "loop" }>,
): boolean {
  const step = update?.kind === "expression" ? update.value : undefined;
  const counter = step?.kind === "unary" && step.operand.kind === "name" ? step.operand.local : undefined;
  const isCounted = counter !== undefined && counter.declarations[0]?.statement === init;
  return (
    (isCounted || (condition?.kind === "declaration" && condition.declared[0]?.each === true)) &&
    isIdle(project, init) &&
    isIdle(project, condition)
  );
}

export function mayGoToo(project: Project, statement: Statement): boolean {
  const cast =
    statement.kind === "expression" && statement.value?.kind === "assignment" ? statement.value.value : undefined;
  const operand = cast?.kind === "call" ? cast.args[rowOf(project, cast)?.operand ?? -1] : undefined;
  return (
    statement.kind === "declaration" ||
    (cast !== undefined && operand !== undefined && selfAssignmentOf(cast, operand) !== undefined)
  );
}

/** Whether a statement can go without leaving a branch with nothing to do, or a label with nothing after it. */
export function canVanish(site: Site, statement: Statement): boolean {
  const { project, body, editor } = site;
  const { parent } = statement;
  const isWritten = (each: Statement) =>
    writtenAs(tokenAt(body, each.first), tokenAt(body, each.last)).some(({ frame }) => frame === editor.frame);
  const isCutShort = statement.last >= body.tokens.length - 1 && !editor.frame.expansion;
  if (isCutShort || !parent || !isWritten(statement) || tokenAt(body, statement.last).frame !== editor.frame)
    return false;
  // No clean-up follows in a macro's body, or in a function with several configurations.
  const isTidied = !editor.frame.expansion && !body.isFragment && project.bodiesOf(body.item).length === 1;
  if (parent.kind === "block") {
    const position = parent.statements.indexOf(statement);
    const follows = parent.statements.slice(position + 1).some((each) => !mayGoToo(project, each));
    const previous = parent.statements.slice(0, position).findLast((each) => !mayGoToo(project, each));
    if (isLabel(previous))
      return follows && !(body.item.file.isC && parent.statements[position + 1]?.kind === "declaration");
    const isBranch = parent.parent?.kind === "if" || parent.parent?.kind === "loop";
    return follows || previous !== undefined || (isTidied && (!isBranch || canVanish(site, parent)));
  }
  if (
    !isTidied ||
    body.item.file.branches.cuts({ start: tokenAt(body, parent.first).anchor, end: tokenAt(body, parent.last).anchor })
  )
    return false;
  if (parent.kind === "loop") return isIdleLoop(project, parent) && canVanish(site, parent);
  if (parent.kind !== "if") return false;
  const arm = parent.arms.find((each) => each.body === statement);
  if (!arm) return true;
  const isLast = arm === parent.arms.at(-1);
  if (isLast && parent.otherwise) return arm.condition.kind === "expression";
  return (
    isLast &&
    isIdle(project, arm.init) &&
    isIdle(project, arm.condition) &&
    (parent.arms.length > 1 || canVanish(site, parent))
  );
}
