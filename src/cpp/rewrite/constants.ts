import { type Call, callTaking, isString, operatorOf, withParentheses } from "../syntax/forms.js";
import type { Facts } from "../types/facts.js";
import { replace } from "./edits.js";
import { fixed, manual, type Outcome } from "./outcome.js";
import { canVanish, statementOf } from "./statements.js";

function isDroppable(facts: Facts, { receiver, args }: Call): boolean {
  return [receiver, ...args].every((part) => facts.isPure(part));
}

export function deleteCall(facts: Facts, call: Call, why: string): Outcome {
  const statement = statementOf(call.node);
  const canGo = statement && isDroppable(facts, call) && canVanish(facts.program, statement);
  return canGo
    ? fixed(why, [], { removes: statement })
    : manual(`${why} Delete this call, and keep what else the code here does.`);
}

/** Replaces a query by its answer. An assertion of what is always true goes. */
export function replaceWithConstant(facts: Facts, call: Call, answer: boolean): Outcome {
  const message = `With opaque pointers, ${call.name} is always ${answer}.`;
  if (!isDroppable(facts, call))
    return manual(`${message} Write that, and keep the side effect that the call may have.`);
  const { parent } = withParentheses(call.node);
  const isNegated = parent?.type === "unary_expression" && operatorOf(parent) === "!";
  const test = isNegated ? parent : call.node;
  const value = answer !== isNegated;
  const outer = withParentheses(test);
  const hasLabel =
    outer.parent?.type === "binary_expression" &&
    operatorOf(outer.parent) === "&&" &&
    outer.parent.children.some(isString);
  const assertion = callTaking((hasLabel && outer.parent) || outer);
  const statement = value && assertion?.name === "assert" ? statementOf(assertion.node) : undefined;
  if (statement && canVanish(facts.program, statement)) return fixed(message, [], { removes: statement });
  return fixed(message, [replace(test, String(value))]);
}
