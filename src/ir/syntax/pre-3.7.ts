/** Syntax from before LLVM 3.7, in which an instruction took a type from its pointer. */

import type { IrFile } from "../file.js";
import { isWildcard } from "../filecheck/patterns.js";
import { constantOpener, noOpConstantAt } from "./constants.js";
import { pointerOperandAt } from "./operands.js";
import type { Statement } from "./statement.js";
import { itemsIn, type Span } from "./tokens.js";
import { type Pointer, typeEnd, typeStart } from "./types.js";
import { CONSTANT_WORDS, isTypeWord } from "./vocabulary.js";

/** A `load`, `getelementptr` or `alias` with no type before its pointer. */
interface TypelessOperation {
  readonly keyword: string;
  /** Where the type of its operand starts. */
  readonly first: number;
  /** Absent if that type is spelled `ptr`. */
  readonly pointer: Pointer | undefined;
}

const MODIFIERS = new Set([
  "atomic",
  "volatile",
  "inbounds",
  "private",
  "internal",
  "weak",
  "weak_odr",
  "linkonce_odr",
]);

export function typelessOperationAt(statement: Statement, index: number): TypelessOperation | undefined {
  const { kind, text: keyword } = statement.at(index);
  if (kind !== "word" || (keyword !== "load" && keyword !== "getelementptr" && keyword !== "alias")) return undefined;
  let first = index + 1;
  while (statement.at(first).kind === "word" && MODIFIERS.has(statement.at(first).text)) first++;
  if (constantOpener(statement, index) >= 0) first++;
  const isVector = keyword === "getelementptr" && statement.at(first).text === "<" && !statement.pointerAt(first);
  const operand = pointerOperandAt(statement, isVector ? first + 3 : first);
  if (!operand || !startsValue(statement, operand.type.last + (isVector ? 2 : 1))) return undefined;
  // A wildcard may cover the type that seems to be missing.
  if (statement.tokens.slice(first, operand.type.last).some(({ text }) => isWildcard(text))) return undefined;
  return noOpConstantAt(statement, index) ? undefined : { keyword, first, pointer: operand.pointer };
}

function startsValue(statement: Statement, index: number): boolean {
  const { kind, text, start } = statement.at(index);
  if (kind === "pattern") return statement.at(index - 1).end < start && !isWildcard(text);
  return kind === "local" || kind === "global" || CONSTANT_WORDS.has(text) || text === "<";
}

/** The function pointer type that stands before a callee: the type of the callee then, and of its result now. */
export function functionPointerBeforeCallee(statement: Statement, call: number): Pointer | undefined {
  let first = call + 1;
  for (; !statement.pointerAt(first); first++) {
    const { kind, text, partner } = statement.at(first);
    if (text === "(" && partner > first) first = partner;
    else if (kind !== "number" && (kind !== "word" || isTypeWord(text))) return undefined;
  }
  const pointer = statement.pointerAt(first);
  if (!pointer?.pointee || statement.at(pointer.pointee.last).text !== ")") return undefined;
  const callee = statement.at(pointer.last + 1);
  const isNamed = (callee.kind === "global" || callee.kind === "local") && statement.at(pointer.last + 2).text === "(";
  return isNamed || callee.text === "bitcast" || callee.text === "asm" ? pointer : undefined;
}

/** Whether such a type is the callee's own. Undefined where neither the callee nor the file shows it. */
export function isCalleeType(statement: Statement, pointer: Pointer, file: IrFile): boolean | undefined {
  const spelled = compact(statement, pointer);
  const callee = statement.at(pointer.last + 1);
  if (callee.text === "bitcast") {
    const last = statement.at(pointer.last + 2).partner - 1;
    return compact(statement, { first: typeStart(statement.tokens, last), last }) === spelled;
  }
  const result = file.fact(resultTypes).get(callee.text);
  if (result !== undefined) return result !== spelled && spelled.startsWith(`${result}(`);
  return file.fact(isLegacySyntax);
}

function compact({ tokens }: Statement, { first, last }: Span): string {
  return tokens
    .slice(first, last + 1)
    .map(({ text }) => text)
    .join("");
}

function resultTypes(file: IrFile): Map<string, string> {
  const results = new Map<string, string>();
  for (const region of file.regionsMatching(/\bde(?:fine|clare)\b/g)) {
    if (region.kind !== "code") continue;
    const statement = file.code(region);
    const name = statement.tokens.findIndex(({ kind }) => kind === "global");
    const first = typeStart(statement.tokens, name - 1);
    if (first >= 0) results.set(statement.at(name).text, compact(statement, { first, last: name - 1 }));
  }
  return results;
}

/** Goes by the file's first `load` or `getelementptr`. */
function isLegacySyntax(file: IrFile): boolean | undefined {
  for (const region of file.regionsMatching(/= *(?:load|getelementptr)\b/g)) {
    const statement = file.statementIn(region);
    const index = statement?.tokens.findIndex(({ text }) => text === "load" || text === "getelementptr") ?? -1;
    if (statement && index >= 0 && (region.kind === "code" || file.document.isFrontendTest))
      return Boolean(typelessOperationAt(statement, index));
  }
  return undefined;
}

/** Whether the arguments fit the parameters that the function pointer type spells, as they must if it is the callee's. */
export function argumentsFit(statement: Statement, { last, pointee }: Pointer): boolean {
  const { tokens } = statement;
  const parameters = itemsIn(tokens, statement.at(pointee?.last ?? -1).partner).map((item) => compact(statement, item));
  const types = itemsIn(tokens, last + 2).map(({ first }) =>
    compact(statement, { first, last: typeEnd(tokens, first) }),
  );
  const fixed = parameters.at(-1) === "..." ? parameters.slice(0, -1) : parameters;
  return fixed.every((type, i) => type === types[i]) && (fixed !== parameters || types.length === fixed.length);
}
