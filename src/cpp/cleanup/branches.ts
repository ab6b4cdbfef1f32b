/** Conditions that an edit has made constant, and branches that it has emptied. */
import type { FileEdit } from "../../engine/changes.js";
import { tokensOf } from "../../text/c-lexer.js";
import { indentationAt } from "../../text/lines.js";
import { type Arm, calleeName, codeOf, type Expr, holdsLabel, type Statement } from "../lower/tree.js";
import { typeOf } from "../resolve/meaning.js";
import { lastUseIn } from "../rewrite/last-uses.js";
import { canVanish, isIdle, isIdleLoop, wholeStatementOf } from "../rewrite/statements.js";
import type { History, Site } from "../site.js";
import { isPure } from "../solve/effects.js";
import { isPostfix } from "../spell/phrases.js";
import { hasLostWords, isPlain, rangeOf } from "./history.js";

type If = Extract<Statement, { kind: "if" }>;

/** The truth of `true`, `false`, or a comparison of something with itself. */
export function truthOf({ project }: Site, expr: Expr): boolean | undefined {
  const text = expr.body.tokens[expr.first]?.text;
  if (expr.kind === "literal") return text === "true" || text === "false" ? text === "true" : undefined;
  const isSelf =
    expr.kind === "binary" &&
    /^[=!]=$/.test(expr.operator) &&
    codeOf(expr.left) === codeOf(expr.right) &&
    typeOf(project, expr.left).kind &&
    isPure(project, expr);
  return isSelf ? expr.operator === "==" : undefined;
}

const leaves = (statement: Statement | undefined): boolean =>
  statement?.kind === "block"
    ? leaves(statement.statements.at(-1))
    : /^(?:return|break|continue|goto|throw)$/.test(statement?.kind ?? "");

/** Puts a branch in the place of the statement that it belongs to. */
function promote(site: Site, whole: Statement, branch: Statement): FileEdit[] {
  const { editor } = site;
  const { text } = editor.file;
  const isOpened =
    branch.kind === "block" &&
    whole.parent?.kind === "block" &&
    branch.statements.length > 0 &&
    !branch.statements.some(({ kind }) => kind === "declaration");
  const outer = editor.rangeOf(whole);
  const inner = isOpened
    ? rangeOf(site.body, { first: branch.first + 1, last: branch.last - 1 })
    : editor.rangeOf(branch);
  const start = isOpened
    ? (tokensOf(text, editor.endOf(branch.first), inner.end)[0]?.start ?? inner.start)
    : inner.start;
  const surplus = indentationAt(text, start).length - indentationAt(text, outer.start).length;
  const code = text.slice(start, inner.end);
  const dedented =
    surplus > 0 && !code.includes('R"') ? code.replace(new RegExp(`([\\r\\n])[ \\t]{${surplus}}`, "g"), "$1") : code;
  // What follows a branch that leaves can no longer be reached.
  const siblings = whole.parent?.kind === "block" ? whole.parent.statements : [];
  const after = siblings.slice(siblings.indexOf(whole) + 1);
  const last =
    leaves(branch) && !after.some(holdsLabel) && after.every((each) => isPlain(site, each)) ? after.at(-1) : undefined;
  return [{ ...editor.splice(outer.start, last ? editor.rangeOf(last).end : outer.end, dedented), moves: true }];
}

const precedesElse = ({ body }: Site, { last }: Statement): boolean => body.tokens[last + 1]?.text === "else";

/** Takes out an arm, or the `else`, with the `else` before it. */
function removeTail(site: Site, statement: If, from: number, to: number): FileEdit[] | undefined {
  const { editor } = site;
  // Without its `else`, an inner `if` would capture the `else` of an outer one.
  const isCaptured = precedesElse(site, statement) && to === statement.last;
  return isCaptured ? undefined : [{ ...editor.splice(editor.endOf(from - 2), editor.endOf(to), ""), moves: true }];
}

function foldArm(site: Site, statement: If, arm: Arm, truth: boolean): FileEdit[] | undefined {
  const { editor } = site;
  const position = statement.arms.indexOf(arm);
  const next = statement.arms[position + 1];
  if (arm.init || !isPlain(site, statement) || holdsLabel(statement)) return undefined;
  const kept = truth ? arm.body : statement.otherwise;
  if (!truth && next)
    return [{ ...editor.splice(editor.startOf(arm.first), editor.startOf(next.first), ""), moves: true }];
  if (position === 0) return kept ? promote(site, statement, kept) : [{ ...editor.remove(statement), moves: true }];
  if (!kept) return removeTail(site, statement, arm.first, statement.last);
  return editor.rewrap(
    { start: editor.startOf(arm.first), end: editor.endOf(statement.last) },
    editor.rangeOf(kept),
    "",
    "",
  );
}

/** Simplifies the expression or the statement around a constant by one step. */
export function foldConstant(site: Site, expr: Expr, truth: boolean): FileEdit[] | undefined {
  const { project, editor } = site;
  const { parent, holder } = expr;
  const keep = (outer: Expr, inner: Expr) => editor.rewrap(editor.rangeOf(outer), editor.rangeOf(inner, true), "", "");
  if (!parent) {
    const statement = holder?.statement.parent;
    const arm =
      statement?.kind === "if" ? statement.arms.find(({ condition }) => condition === holder?.statement) : undefined;
    return arm && foldArm(site, statement as If, arm, truth);
  }
  const call = [parent, parent.parent].find((each) => calleeName(each) === "assert");
  const assertion =
    truth &&
    call &&
    (call === parent || (parent.kind === "binary" && parent.operator === "&&" && parent.right.kind === "literal"))
      ? wholeStatementOf(call)
      : undefined;
  if (assertion) return isPlain(site, assertion) && canVanish(site, assertion) ? [editor.remove(assertion)] : undefined;
  if (!isPlain(site, parent)) return undefined;
  if (parent.kind === "unary" && parent.operator === "!") return [editor.replace(parent, String(!truth))];
  if (parent.kind === "conditional" && parent.condition === expr) {
    const [one, other] = [parent.whenTrue, parent.whenFalse].map((arm) => typeOf(project, arm).name);
    const changesType = one !== other && parent.holder?.local?.type.name === "auto";
    return changesType ? undefined : keep(parent, truth ? parent.whenTrue : parent.whenFalse);
  }
  if (parent.kind !== "binary" || !/^(?:&&|\|\|)$/.test(parent.operator)) return undefined;
  const other = parent.left === expr ? parent.right : parent.left;
  if (truth === (parent.operator === "||"))
    return parent.left === expr || isPure(project, other) ? [editor.replace(parent, String(truth))] : undefined;
  const isTested =
    parent.holder?.role === "condition" || parent.parent?.kind === "binary" || calleeName(parent.parent) === "assert";
  return other.kind !== "literal" && (isTested || typeOf(project, other).name === "bool")
    ? keep(parent, other)
    : undefined;
}

/** Puts the value in the place of a choice whose two arms an edit has made the same variable. */
export function foldEqualArms(history: History, site: Site, choice: Expr): FileEdit[] | undefined {
  const { project, body, editor } = site;
  if (choice.kind !== "conditional") return undefined;
  const { condition, whenTrue, whenFalse } = choice;
  const isIdleChoice =
    whenTrue.kind === "name" &&
    codeOf(whenTrue) === codeOf(whenFalse) &&
    [choice, condition, whenTrue, whenFalse].every((part) => isPlain(site, part)) &&
    isPure(project, condition) &&
    !lastUseIn(project, [condition]) &&
    hasLostWords(history, rangeOf(body, choice));
  return isIdleChoice ? editor.rewrap(editor.rangeOf(choice), editor.rangeOf(whenFalse), "", "") : undefined;
}

function negated(site: Site, condition: Expr): FileEdit[] {
  const { editor } = site;
  const range = editor.rangeOf(condition);
  if (condition.kind === "unary" && condition.operator === "!")
    return editor.rewrap(range, editor.rangeOf(condition.operand), "", "");
  if (condition.kind === "binary" && /^[=!]=$/.test(condition.operator)) {
    return [
      editor.rename(condition.left.last + condition.left.parentheses + 1, condition.operator === "==" ? "!=" : "=="),
    ];
  }
  return isPostfix(condition, false) ? editor.rewrap(range, range, "!", "") : editor.rewrap(range, range, "!(", ")");
}

/** Takes out a block that an edit has emptied, with the branch or the loop that it was all of. */
export function removeEmptyBlock(history: History, site: Site, block: Statement): FileEdit[] | undefined {
  const { project, editor, body } = site;
  const { parent } = block;
  if (
    block.kind !== "block" ||
    block.statements.length > 0 ||
    !parent ||
    parent === body.root ||
    !isPlain(site, parent)
  )
    return undefined;
  const range = rangeOf(body, block);
  const isEmptied = hasLostWords(history, range) && /^\{\s*\}$/.test(editor.file.text.slice(range.start, range.end));
  if (!isEmptied) return undefined;
  if (parent.kind === "block") return canVanish(site, block) ? [editor.remove(block)] : undefined;
  if (parent.kind === "loop") return isIdleLoop(project, parent) ? [editor.remove(parent)] : undefined;
  if (parent.kind !== "if") return undefined;
  const arm = parent.arms.at(-1) as Arm;
  if (parent.otherwise === block) return removeTail(site, parent, block.first, block.last);
  if (arm.body !== block) return undefined;
  const { otherwise } = parent;
  if (otherwise) {
    const condition = arm.condition.kind === "expression" ? arm.condition.value : undefined;
    return condition && isPlain(site, condition) && !precedesElse(site, parent)
      ? [
          ...negated(site, condition),
          editor.splice(editor.endOf(block.first - 1), editor.endOf(otherwise.first - 1), ""),
        ]
      : undefined;
  }
  if (!isIdle(project, arm.init) || !isIdle(project, arm.condition)) return undefined;
  return parent.arms.length > 1 ? removeTail(site, parent, arm.first, parent.last) : [editor.remove(parent)];
}
