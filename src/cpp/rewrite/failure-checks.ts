/** C code often tests what a cast returns for null, which it never is. Such a test goes with its cast. */
import type { FileEdit } from "../../engine/changes.js";
import {
  type Assignment,
  type Call,
  childrenOf,
  codeOf,
  type Expr,
  isLabel,
  isNull,
  localOf,
  type Statement,
  subexpressions,
} from "../lower/tree.js";
import { typeOf } from "../resolve/meaning.js";
import type { Site } from "../site.js";
import { isPure } from "../solve/effects.js";
import { canVanish, neighbourOf, wholeStatementOf } from "./statements.js";

const NEVER_NULL = /Cast|^LLVMPointerType$/;

/** What an `if` without an `else` tests for null. */
function testedBy(statement: Statement | undefined): Expr | undefined {
  const [arm, other] = statement?.kind === "if" && !statement.otherwise ? statement.arms : [];
  const test = arm && !other && !arm.init && arm.condition.kind === "expression" ? arm.condition.value : undefined;
  if (test?.kind === "unary" && test.operator === "!") return test.operand;
  return test?.kind === "binary" && test.operator === "==" && isNull(test.right) ? test.left : undefined;
}

export function checkOf(write: Assignment): Statement | undefined {
  const around = write.parent?.holder?.statement.parent;
  if (testedBy(around) === write) return around;
  const next = neighbourOf(wholeStatementOf(write), 1);
  const tested = testedBy(next);
  return tested && codeOf(tested) === codeOf(write.target) ? next : undefined;
}

/** The `A || !(X = …)` that ends in the check of an assignment. */
export function alternativeTo({ parent: test }: Assignment): Extract<Expr, { kind: "binary" }> | undefined {
  const either = test?.kind === "unary" && test.operator === "!" ? test.parent : undefined;
  return either?.kind === "binary" && either.operator === "||" && either.right === test ? either : undefined;
}

/** Whether a check that has to stay for another call speaks of a cast, so that its message would be wrong without that. */
export function isNamedByCheck({ parent: write, body }: Call): boolean {
  const check = write?.kind === "assignment" ? alternativeTo(write)?.holder?.statement : undefined;
  const handler = check?.parent ? body.tokens.slice(check.last + 1, check.parent.last) : [];
  return handler.some(({ kind, text }) => kind === "string" && /cast/i.test(text));
}

const allIn = (statement: Statement): Statement[] => [statement, ...childrenOf(statement).flatMap(allIn)];

/** Whether a check holds no label, and each label that it jumps to has a jump that is in no check that may go too. */
export function sparesLabels({ body }: Site, check: Statement): boolean {
  const lasts = (jump: Statement) => {
    const branch = jump.parent?.kind === "block" ? jump.parent.parent : jump.parent;
    const tested = testedBy(branch);
    const maker = tested?.kind === "assignment" ? tested : tested && neighbourOf(branch, -1);
    return !maker || !body.tokens.slice(maker.first, maker.last).some(({ text }) => NEVER_NULL.test(text));
  };
  return allIn(check).every((part) =>
    part.kind === "goto"
      ? allIn(body.root).some((each) => each.kind === "goto" && each.name === part.name && lasts(each))
      : !isLabel(part),
  );
}

/**
 * The edits that take out the check of `X = cast(operand)`, and that whole statement if `X` is the operand. Undefined if
 * there is no check, or it has to stay.
 */
export function removeFailureCheck(site: Site, { parent: write, args }: Call, isSelf: boolean): FileEdit[] | undefined {
  const { project, editor, body } = site;
  if (write?.kind !== "assignment" || write.operator !== "=" || editor.frame.expansion || body.isFragment)
    return undefined;
  // What fills a buffer with the cast's name would be left behind.
  const buffer = localOf(args.find((each) => typeOf(project, each).isArray));
  const either = alternativeTo(write);
  if (either) {
    const { left, right } = either;
    const isShared = !buffer || subexpressions(left).some((each) => localOf(each) === buffer);
    return isSelf && isShared && either.holder?.role === "condition"
      ? [editor.splice(editor.rangeOf(left, true).end, editor.rangeOf(right, true).end, "")]
      : undefined;
  }
  if (buffer) return undefined;
  const check = checkOf(write);
  const isWritten = (token: number) => body.tokens[token]?.frame === editor.frame;
  if (check?.parent?.kind !== "block" || !isWritten(check.first) || !isWritten(check.last)) return undefined;
  if (editor.file.branches.cuts(editor.rangeOf(check)) || !isPure(project, write.target) || !sparesLabels(site, check))
    return undefined;
  const own = wholeStatementOf(write);
  if (!own && !isSelf) return editor.rewrap(editor.rangeOf(check), editor.rangeOf(write), "", ";");
  const first = own && isSelf ? own : check;
  const [before, after] = [neighbourOf(first, -1), neighbourOf(check, 1)];
  if (!(before ?? after) || !canVanish(site, check) || (isSelf && isLabel(before))) return undefined;
  return [...new Set([first, check])].map((statement) => editor.remove(statement));
}
