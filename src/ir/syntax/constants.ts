/** Constant expressions that do nothing once pointers are opaque, and that LLVM therefore folds. */
import type { Edit } from "../../text/edits.js";
import { isWildcard } from "../filecheck/patterns.js";
import { mangle } from "../intrinsics/mangling.js";
import type { Statement } from "./statement.js";
import { continuesName, findOutsideBrackets, itemsIn, type Span } from "./tokens.js";
import { typeEnd } from "./types.js";
import { CONSTANT_OPERATIONS } from "./vocabulary.js";

interface NoOpConstant {
  readonly expression: Span;
  readonly operand: Span;
  /** The operand's type, with pointers opaque. */
  readonly type: string;
}

/** The `(` of the constant `bitcast` or `getelementptr` whose keyword is at `index`, or -1. */
export function constantOpener(statement: Statement, index: number): number {
  const { kind, text } = statement.at(index);
  if (kind !== "word" || (text !== "bitcast" && text !== "getelementptr")) return -1;
  const open = statement.at(index + 1).text === "inbounds" ? index + 2 : index + 1;
  return statement.at(open).text === "(" ? open : -1;
}

/** The no-op constant whose keyword is at `index`, if it is one. */
export function noOpConstantAt(statement: Statement, index: number): NoOpConstant | undefined {
  const open = constantOpener(statement, index);
  if (open < 0) return undefined;
  const { partner } = statement.at(open);
  const isCast = statement.at(index).text === "bitcast";
  // A check may stop short of the last parenthesis.
  const close = partner < 0 && isCast && statement.setting === "check" ? statement.tokens.length : partner;
  if (close < 0) return undefined;
  const parts = isCast ? castOperand(statement, open, close) : zeroGepOperand(statement, open);
  return parts && parts.operand.first <= parts.operand.last
    ? { expression: { first: index, last: Math.min(close, statement.tokens.length - 1) }, ...parts }
    : undefined;
}

type Parts = Omit<NoOpConstant, "expression">;

/** The opaque spelling of the pointer, or vector of pointers, that starts at `first`, and its last token. */
export function pointerTypeAt(statement: Statement, first: number): { text: string; last: number } | undefined {
  const pointer = statement.pointerAt(first);
  const { tokens } = statement;
  const last = typeEnd(tokens, first);
  if (pointer && pointer.last >= last) return { text: pointer.spelling, last: pointer.last };
  if (last < 0 || !/^(?:(?:nx)?v\d+)?p/.test(mangle(tokens, { first, last }, "opaque"))) return undefined;
  return { text: statement.opaqueText({ first, last }).replace(" addrspace(0)", ""), last };
}

function castOperand(statement: Statement, open: number, close: number): Parts | undefined {
  const to = findOutsideBrackets(statement.tokens, { first: open + 1, last: close - 1 }, "to");
  const target = to < 0 ? undefined : pointerTypeAt(statement, to + 1);
  if (target?.last !== close - 1) return undefined;
  const source = pointerTypeAt(statement, open + 1);
  if (source && source.text[0] !== target.text[0]) return undefined;
  // In a check line, only the spelling of an address space can differ between two sides of a valid cast.
  if (source && source.text !== target.text && statement.setting !== "check") return undefined;
  const operand = source
    ? { first: source.last + 1, last: to - 1 }
    : behindWildcard(statement, { first: open + 1, last: to - 1 });
  return operand && { operand, type: target.text };
}

function zeroGepOperand(statement: Statement, open: number): Parts | undefined {
  // Where no type is spelled the old way, the expression may be there to test the folding.
  if (statement.pointers.length === 0) return undefined;
  const items = itemsIn(statement.tokens, open);
  const [head] = items;
  // Before LLVM 3.7 the base came first, and a wildcard may stand for both the type and the base's type.
  const baseIndex = head && typeEnd(statement.tokens, head.first) === head.last && !isZero(statement, items[1]) ? 1 : 0;
  const base = items[baseIndex];
  if (!base || !items.slice(baseIndex + 1).every((item) => isZero(statement, item))) return undefined;
  const type = pointerTypeAt(statement, base.first);
  const operand = type ? { first: type.last + 1, last: base.last } : behindWildcard(statement, base);
  return operand && { operand, type: type?.text ?? "ptr" };
}

/** A scalar zero with no `inrange`, which would keep the expression alive. */
function isZero(statement: Statement, index: Span | undefined): boolean {
  if (!index || !/^(?:0|false|zeroinitializer)$/.test(statement.at(index.last).text)) return false;
  return statement.at(index.first).text !== "<" && typeEnd(statement.tokens, index.first) === index.last - 1;
}

/** The value in `{{.*}} @name`, where the wildcard is its type. */
function behindWildcard(statement: Statement, span: Span): Span | undefined {
  if (statement.setting !== "check") return undefined;
  let first = span.last;
  while (first > span.first && continuesName(statement.tokens, first)) first--;
  const hasWildcard = statement.tokens.slice(span.first, first + 1).some(({ text }) => isWildcard(text));
  const { kind } = statement.at(first);
  return hasWildcard && (kind === "global" || kind === "pattern") ? { first, last: span.last } : undefined;
}

/** The edits that leave only the constant's operand. */
export function folding(statement: Statement, constant: NoOpConstant): { edits: Edit[]; operand: Span } {
  const { expression } = constant;
  const operand = innermostOperand(statement, constant);
  const value = statement.at(operand.first);
  const needsType = isUntypedAliasee(statement, expression) && !CONSTANT_OPERATIONS.has(value.text);
  // MIR puts a constant in backquotes, but not a global.
  const isQuoted = statement.at(expression.last + 1).text === "`" && value.kind === "global";
  const quote = isQuoted ? statement.tokens.findLastIndex(({ text }, i) => i < expression.first && text === "`") : -1;
  const { start } = statement.at(quote < 0 ? expression.first : quote);
  const { end } = statement.at(expression.last + Number(quote >= 0));
  const edits = [
    ...statement.replaceRange(start, value.start, needsType ? `${constant.type} ` : ""),
    ...statement.replaceRange(statement.at(operand.last).end, end, ""),
  ];
  // The ` to` that went also told a capture such as `@[[NAME:.*]]` where to stop.
  const tail = statement.at(operand.last);
  if (
    tail.kind === "pattern" &&
    /^\[\[[\w$]+:.*(?<!\\)\.[*+]\]\]$/.test(tail.text) &&
    statement.at(operand.last + 1).text === "to"
  ) {
    edits.push({ start: tail.end - 4, end: tail.end - 3, text: "[^,)]" });
  }
  return { edits, operand };
}

/** The operand that is left when this constant, and those that it holds directly, are folded. */
function innermostOperand(statement: Statement, constant: NoOpConstant): Span {
  let { operand } = constant;
  for (let inner = noOpConstantAt(statement, operand.first); inner; inner = noOpConstantAt(statement, operand.first)) {
    operand = inner.operand;
  }
  return operand;
}

/** Whether the expression is the target of an alias or ifunc, where a constant expression has no type before it. */
function isUntypedAliasee(statement: Statement, { first }: Span): boolean {
  if (statement.at(first - 1).text !== ",") return false;
  // The keyword stands among the first words, after the name and the linkage.
  const head = { first: 0, last: Math.min(first - 2, 16) };
  const has = (text: string) => findOutsideBrackets(statement.tokens, head, text) >= 0;
  return has("alias") || has("ifunc");
}
