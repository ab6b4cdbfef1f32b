/** Where a new statement can go so that it runs exactly when an expression is evaluated. */
import { type Project, query } from "../index/project.js";
import {
  callTaking,
  codeOf,
  type Expr,
  isNamed,
  numberIn,
  outermost,
  type Statement,
  statementOf,
  subexpressions,
  tokenAt,
} from "../lower/tree.js";
import { rowOf, targetOf } from "../resolve/meaning.js";
import { actsByItself } from "../solve/effects.js";
import { closeMarks, openMarks } from "../syntax/tokens.js";

export interface Placement {
  readonly statement: Statement;
  /** Its offsets in its file. */
  readonly start: number;
  readonly end: number;
  readonly isAfter: boolean;
}

function isUnconditional(expr: Expr): boolean {
  const { parent } = expr;
  if (!parent) return true;
  const isGuarded =
    parent.kind === "conditional"
      ? parent.condition !== expr
      : parent.kind === "binary" && parent.right === expr && /^(?:&&|\|\||,)$/.test(parent.operator);
  const isAsserted = parent.kind === "call" && parent.callee.kind === "name" && parent.callee.name === "assert";
  return !isGuarded && !isAsserted && isUnconditional(parent);
}

/** Whether a statement is the first thing that its parent does, and is done once. */
function leads(statement: Statement, parent: Statement): boolean {
  if (parent.kind === "block") return parent.statements[0] === statement;
  if (parent.kind === "if") return parent.arms[0]?.condition === statement && !parent.arms[0].init;
  if (parent.kind === "switch") return parent.condition === statement && !parent.init;
  return (
    parent.kind === "loop" &&
    parent.runsOnce &&
    parent.body === statement &&
    parent.condition?.kind === "expression" &&
    numberIn(parent.condition.value) === 0
  );
}

export function isBranchBody(statement: Statement): boolean {
  const { parent } = statement;
  if (parent?.kind === "if")
    return parent.otherwise === statement || parent.arms.some(({ body }) => body === statement);
  return parent?.kind === "loop" && parent.body === statement;
}

/** The statement, written outside any macro, that begins by evaluating an expression. */
export function statementStarting(expr: Expr): Placement | undefined {
  const { body } = expr;
  const top = outermost(expr);
  if (!isUnconditional(expr) || body.isFragment || (top.kind === "assignment" && top.operator === "init"))
    return undefined;
  for (let statement = statementOf(expr); statement?.parent && statement !== body.root; statement = statement.parent) {
    const isWritten = ({ frame }: { frame: { expansion?: unknown } }) => !frame.expansion;
    const opening = openMarks(tokenAt(body, statement.first)).at(-1);
    const closing = closeMarks(tokenAt(body, statement.last)).at(-1);
    const isWhole =
      opening &&
      closing &&
      opening.frame === closing.frame &&
      isWritten(opening) &&
      opening.offset === tokenAt(body, statement.first).anchor &&
      body.tokens[statement.first - 1]?.anchor !== opening.offset &&
      closing.offset > (body.tokens[statement.last]?.anchor ?? 0);
    const standsAlone =
      (statement.parent.kind === "block" && statement.parent !== body.root) || isBranchBody(statement);
    if (isWhole && standsAlone) {
      // A branch's body gets braces, which have to open and close under the same #if.
      const span = isBranchBody(statement)
        ? { start: tokenAt(body, statement.first - 1).anchor, end: closing.offset }
        : { start: opening.offset, end: tokenAt(body, expr.last).anchor };
      const placement = { statement, start: opening.offset, end: closing.offset, isAfter: false };
      return body.item.file.branches.cuts(span) ? undefined : placement;
    }
    if (!leads(statement, statement.parent)) return undefined;
  }
  return undefined;
}

/**
 * Where to write the type beside an assignment of a pointer. That is before it, unless the same statement may still need
 * the old type.
 */
export const placementOf = query((project: Project, write: Expr): Placement | undefined => {
  const placement = statementStarting(write);
  if (!placement || write.kind !== "assignment") return placement;
  const code = codeOf(write.target);
  const isLocal = write.target.kind === "name" && write.target.local !== undefined;
  // A call that throws leaves the old pointer to what follows the handler.
  const mayCatch = write.body.tokens.some(({ text }) => text === "catch");
  const needsOld = (part: Expr) => {
    // Two objects may be one, so a member of the same name counts.
    const isNamesake = !isLocal && isNamed(part) && isNamed(write.target) && part.name === write.target.name;
    if (part !== write.target && (isNamesake || (part.kind === write.target.kind && codeOf(part) === code)))
      return rowOf(project, callTaking(part))?.operand === undefined;
    const isOwnCall = part.kind === "call" && !/^(?:llvm|library)$/.test(targetOf(project, part).is);
    return isOwnCall && (mayCatch || (!isLocal && actsByItself(project, part)));
  };
  if (!subexpressions(outermost(write)).some(needsOld)) return placement;
  return write.holder?.statement === placement.statement && placement.statement.kind === "expression"
    ? { ...placement, isAfter: true }
    : undefined;
});
