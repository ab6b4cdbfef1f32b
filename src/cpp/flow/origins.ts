import { CHECKED_CASTS } from "../llvm/classes.js";
import { FUNCTION_LOOKUPS } from "../llvm/functions.js";
import type { Program } from "../program/program.js";
import { unitOf } from "../program/unit.js";
import { declaredBy } from "../syntax/declarations.js";
import {
  asCall,
  type Call,
  callOn,
  callTaking,
  functionAround,
  isNull,
  offsetsOfWord,
  operatorOf,
  withoutParentheses,
  withParentheses,
} from "../syntax/forms.js";
import { type Local, localOf, mentionsOf } from "../syntax/scopes.js";
import type { Node } from "../syntax/tree.js";
import { indexAfter } from "../syntax/tree.js";
import { placeOf } from "./places.js";
import { reachingWrites } from "./reaching.js";

const MAX_ORIGINS = 32;

/** The expressions whose value this one may have, seen through locals, `cast<>` and `?:`. */
export function originsOf(program: Program, expression: Node): Node[] {
  const origins: Node[] = [];
  const pending = new Set([expression]);
  for (const written of pending) {
    const node = withoutParentheses(written);
    const local = pending.size < MAX_ORIGINS ? localOf(node) : undefined;
    const call = asCall(node);
    let sources: readonly Node[] = [];
    const writes = local ? reachingWrites(placeOf(program, local), node).writes : [];
    if (local) sources = writes.flatMap(({ value }) => value ?? []);
    else if (node.type === "conditional_expression") sources = node.children.slice(1);
    else if (call && CHECKED_CASTS.has(call.name)) sources = call.args;
    // A local stands for the values that the text does not show.
    if (sources.length === 0 || writes.some(({ kind, value }) => !value && kind !== "blank")) origins.push(node);
    for (const source of sources) pending.add(source);
  }
  return origins;
}

/** The local that an expression's value is stored in, by a declaration or an assignment. */
export function localReceiving(expression: Node): Local | undefined {
  const whole = withParentheses(expression);
  const { parent } = whole;
  if (parent?.type === "assignment_expression")
    return whole.field === "right" ? localOf(parent.children[0] as Node) : undefined;
  const declaration = parent?.type === "init_declarator" ? parent.parent : parent;
  const name = declaration && declaredBy(declaration).find(({ value }) => value === whole)?.nameNode;
  return name && localOf(name);
}

/** An expression, and the mentions of the local that it is stored in. */
export function usesOf(expression: Node): readonly Node[] {
  const local = localReceiving(expression);
  const mentions = local ? mentionsOf(local) : [];
  const first = indexAfter(mentions, expression.start);
  return [expression, ...mentions.slice(first, first + MAX_ORIGINS)].map(withParentheses);
}

/** An `==` or `!=` that an expression's value takes part in, other than a test for null. */
export function comparisonOf(expression: Node): Node | undefined {
  const isComparison = ({ parent }: Node) =>
    parent?.type === "binary_expression" &&
    /^[=!]=$/.test(operatorOf(parent)) &&
    !parent.children.some(isNull) &&
    // An assertion that passes more often does no harm.
    !parent.closest((outer) => asCall(outer)?.name === "assert");
  return usesOf(expression).find(isComparison)?.parent;
}

/** The calls that take an expression's value, or that it is the receiver of. */
export function testsOf(expression: Node): Call[] {
  const callsOn = (node: Node) => usesOf(node).flatMap((use) => callOn(use) ?? callTaking(use) ?? []);
  return callsOn(expression).flatMap((call) => (call.name === "getCallee" ? callsOn(call.node) : call));
}

/** Whether a string is the whole name under which a function is looked up or declared. */
export function reachesLookup(program: Program, literal: Node): boolean {
  let value = literal;
  while (value.parent?.type === "conditional_expression" || value.parent?.type === "parenthesized_expression")
    value = value.parent;
  const declaration =
    value.parent?.type === "init_declarator" && !functionAround(value) ? value.parent.parent : undefined;
  const name = declaration ? declaredBy(declaration)[0]?.name : program.current.macroAt(value.start)?.name;
  const isWhole = declaration !== undefined || value.parent?.parent?.type === "macro_body";
  const unit = unitOf(literal);
  const mentions =
    name && isWhole ? offsetsOfWord(unit.masked.code, name).flatMap((offset) => unit.nodesAt(offset)) : [];
  return [...usesOf(value), ...mentions].some((use) => {
    const conversion = callOn(use);
    const call = callTaking(conversion?.name === "c_str" ? conversion.node : use);
    return (
      call !== undefined &&
      FUNCTION_LOOKUPS.has(call.name) &&
      (call.name !== "Create" || call.qualifier.endsWith("Function"))
    );
  });
}
