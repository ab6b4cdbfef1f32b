import type { Edit } from "../../text/edits.js";
import { BITCASTS, BYTE_POINTER_CASTS, POINTER_CASTS } from "../llvm/functions.js";
import type { Program } from "../program/program.js";
import { isPure } from "../program/purity.js";
import { operandsOf } from "../program/typed-calls.js";
import { type Unit, unitOf } from "../program/unit.js";
import { asCall, compact, operatorOf, withParentheses } from "../syntax/forms.js";
import type { Range } from "../syntax/mask.js";
import { localOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import { commentsIn, lineStart, replace } from "./edits.js";

/** The statement that consists of just this expression. */
export function statementOf(expression: Node): Node | undefined {
  const { parent } = withParentheses(expression);
  return parent?.type === "expression_statement" ? parent : undefined;
}

/** The assignment `X = cast(X)` around a cast. */
export function selfAssignmentOf(cast: Node, operand: Node): Node | undefined {
  const { parent, field } = withParentheses(cast);
  const isAssigned = parent?.type === "assignment_expression" && field === "right" && operatorOf(parent) === "=";
  return isAssigned && compact(parent.children[0] as Node) === compact(operand) ? parent : undefined;
}

function mayGoToo(statement: Node): boolean {
  const call = asCall(statement.children[0]?.child("right"));
  const operand = call && operandsOf(call)[0];
  const isCast = call && [BITCASTS, POINTER_CASTS, BYTE_POINTER_CASTS].some((names) => names.has(call.name));
  return statement.type === "declaration" || (!!isCast && !!operand && !!selfAssignmentOf(call.node, operand));
}

/** The `if`, `else` or loop that has nothing left to do once its body is gone, if it may go too. */
export function controlOver(program: Program, body: Node): Node | undefined {
  const { parent } = body;
  if (!parent || parent.file.branches.cutting(parent).length > 0) return undefined;
  // Without its `else`, an inner `if` would capture the `else` of an outer one.
  if (parent.type === "else_clause")
    return parent.parent?.field === "consequence" && parent.parent.parent?.child("alternative") ? undefined : parent;
  const isPlain = parent.type === "for_range_loop" || (parent.type === "if_statement" && !parent.child("alternative"));
  const counter =
    parent.type === "for_statement" && parent.child("initializer")?.type === "declaration"
      ? parent.child("update")
      : undefined;
  const isCounted = counter?.type === "update_expression" && localOf(counter.children[0] as Node)?.scope === parent;
  const isIdle =
    (isPlain || isCounted) &&
    parent.children.every((part) => part === body || part === counter || isPure(program, part));
  return isIdle && canVanish(program, parent) ? parent : undefined;
}

/** Whether a statement can go without leaving an empty branch, or a label with nothing after it. */
export function canVanish(program: Program, statement: Node): boolean {
  const { parent } = statement;
  if (!parent || statement.file.branches.cutting(statement).length > 0) return false;
  const hasCompany = () =>
    parent.children.some((other) => other !== statement && other.field !== "value" && !mayGoToo(other));
  if (parent.type === "case_statement") return hasCompany();
  if (parent.type !== "compound_statement") return controlOver(program, statement) !== undefined;
  const isBranch =
    /_statement$|_loop$|^else_clause$/.test(parent.parent?.type ?? "") &&
    !/^(compound|case)/.test(parent.parent?.type ?? "");
  return !isBranch || hasCompany() || controlOver(program, parent) !== undefined;
}

/** Removes a statement, and its lines if it has them to itself. */
export function removal(statement: Node): Edit {
  const unit = unitOf(statement);
  const { text } = unit;
  if (statement.type === "else_clause") {
    const spaces = /\s*$/.exec(text.slice(Math.max(0, statement.start - 200), statement.start))?.[0].length ?? 0;
    return replace({ start: statement.start - spaces, end: statement.end }, "");
  }
  const start = lineStart(text, statement.start);
  const isFirst = text.slice(start, statement.start).trim() === "";
  const [rest = "", lineEnd] = /^[ \t]*(\\?\r?\n)?/.exec(text.slice(statement.end, statement.end + 200)) ?? [];
  if (commentsIn(unit, statement).length > 0) return replace(statement, "");
  if (isFirst && lineEnd) return replace({ start, end: statement.end + rest.length }, "");
  if (!lineEnd) return replace({ start: statement.start, end: statement.end + rest.length }, "");
  return replace({ start: start + text.slice(start, statement.start).trimEnd().length, end: statement.end }, "");
}

/** The blank line that removed lines would leave doubled, or against a brace. */
export function strayBlankLine({ text }: Unit, { start, end }: Range): Range | undefined {
  if (text[start - 1] !== "\n" || text[end - 1] !== "\n") return undefined;
  const above = lineStart(text, start - 1);
  const [previous, next] = [text.slice(above, start), text.slice(end, text.indexOf("\n", end) + 1)];
  if (next !== "" && next.trim() === "" && /^$|\{$/.test(previous.trim()))
    return { start: end, end: end + next.length };
  return previous.trim() === "" && next.trim().startsWith("}") ? { start: above, end: start } : undefined;
}
