import type { Statement } from "./statement.js";
import { continuesName, type Span } from "./tokens.js";
import { type Pointer, typeEnd, typeStart } from "./types.js";
import { PARAMETER_ATTRIBUTES } from "./vocabulary.js";

/** The type of an argument or parameter, if it is a pointer. */
export interface PointerOperand {
  readonly type: Span;
  /** Absent if it is spelled `ptr`. */
  readonly pointer: Pointer | undefined;
}

export function pointerOperandAt(statement: Statement, first: number): PointerOperand | undefined {
  const pointer = statement.pointerAt(first);
  if (pointer) return { type: pointer, pointer };
  return statement.at(first).text === "ptr"
    ? { type: { first, last: typeEnd(statement.tokens, first) }, pointer }
    : undefined;
}

/** The operand to which the parameter attribute at `index` belongs. */
export function ownerOfAttribute(statement: Statement, index: number): PointerOperand | undefined {
  let last = index - 1;
  for (;;) {
    const { kind, text, partner } = statement.at(last);
    if (text === ")" && PARAMETER_ATTRIBUTES.has(statement.at(partner - 1).text)) last = partner - 2;
    else if (PARAMETER_ATTRIBUTES.has(text) || kind === "number" || kind === "string" || text === "=") last--;
    else if (kind === "pattern" && !continuesName(statement.tokens, last)) last--;
    else break;
  }
  const first = typeStart(statement.tokens, last);
  return first < 0 ? undefined : pointerOperandAt(statement, first);
}
