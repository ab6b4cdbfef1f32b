/** In a comment, a star after something like a type may also multiply, dereference, or belong to C. */

import type { Token } from "./lexer.js";
import { IR_ONLY_OPCODES, isForeignWord, isName, isOnlyIr, mentionsIr, startsLikeIr } from "./looks-like-ir.js";
import { tokenAt } from "./tokens.js";
import type { Pointer } from "./types.js";
import { INVALID_POINTEES } from "./vocabulary.js";

/** What the command that a line checks prints: IR, C-family `source`, or something `other`, such as assembly. */
export type Output = "ir" | "other" | "source";

/** Decides, for each candidate in a line, whether it is a pointer type. */
export function pointerTest(tokens: readonly Token[], output: Output): (pointer: Pointer) => boolean {
  let isInstruction: boolean | undefined;
  let hasIr: boolean | undefined;
  let opcode: number | undefined;
  return ({ first, last }) => {
    const lead = tokenAt(tokens, first);
    const next = tokenAt(tokens, last + 1);
    let star = last;
    while (tokenAt(tokens, star - 1).text === "*") star--;
    const isOneWord = first === star - 1;
    if ((isOneWord && INVALID_POINTEES.has(lead.text)) || next.kind === "number" || isAccessType(tokens, first))
      return false;

    const touchesType = tokenAt(tokens, star - 1).end === tokenAt(tokens, star).start;
    const touchesNext = next.start === tokenAt(tokens, last).end && next.kind !== "punctuation";
    // Pseudo-code such as `%x = add (%a * %b), 1` begins like an instruction.
    const mayBeProduct =
      isOneWord && isName(lead.kind) && !touchesType && !touchesNext && (isName(next.kind) || next.text === "(");
    isInstruction ??= startsLikeIr(tokens);
    if (isInstruction && !mayBeProduct) return true;

    const isPostfix = touchesType && (!touchesNext || next.kind === "pattern");
    const isIrType = spellsIrType(tokens.slice(first, last));
    // C may have a typedef named `i32`, but no name that starts with `%`.
    if (output === "source")
      return isIrType && (next.kind === "local" || next.kind === "global" || lead.kind === "local");
    // A polyhedral schedule has variables named `i1`.
    if (isIrType) return isPostfix || !(isForeignWord(tokens, last + 1) || next.text === "(" || /^i\d/.test(next.text));
    if (isPostfix) {
      hasIr ??= output === "ir" || mentionsIr(tokens);
      return hasIr || (lead.kind !== "pattern" && next.kind === "local");
    }
    // Scalar evolution prints `ptrtoint` beside its products.
    opcode ??= tokens.findIndex(({ text }) => IR_ONLY_OPCODES.test(text) && text !== "ptrtoint");
    return (opcode >= 0 && opcode < first) || next.kind === "global" || (lead.kind === "word" && next.kind === "local");
  };
}

function spellsIrType(type: readonly Token[]): boolean {
  const lead = tokenAt(type, 0);
  const takesNamedType = lead.kind === "word" && type.some(({ kind }) => kind === "local");
  return takesNamedType || lead.text === "i" || type.some(isOnlyIr);
}

/** The alias analysis evaluator still prints `i32* %p`, where `i32` is the type of the access. */
function isAccessType(tokens: readonly Token[], first: number): boolean {
  if (tokenAt(tokens, 1).text === ":" && /(?:No|May|Must|Partial)Alias/.test(tokenAt(tokens, 0).text)) {
    return !tokens.some(({ text }) => text === "load" || text === "store");
  }
  return tokenAt(tokens, first - 1).text === ":" && tokenAt(tokens, first - 2).text === "Ptr";
}
