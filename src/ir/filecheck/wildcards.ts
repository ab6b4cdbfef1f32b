/**
 * A wildcard before a star, as in `store {{.*}}* %p`, may match the pointee, its address space, or
 * whole operands. Its place in the line decides how much of it is the type.
 */
import type { Token } from "../syntax/lexer.js";
import { findOutsideBrackets, tokenAt } from "../syntax/tokens.js";
import {
  addressSpaceOf,
  opaqueSpelling,
  type Pointer,
  pointeeEnd,
  pointerEndingAt,
  typeStart,
} from "../syntax/types.js";
import { isWildcard, regexOf } from "./patterns.js";

const BEFORE_A_TYPE = new Set(["", ",", "(", "[", "{", "x", "to", "bitcast", "ptrtoint", "alloca", "ret", "phi", "`"]);

export function checkedPointerEndingAt(tokens: readonly Token[], star: number): Pointer | undefined {
  const pointer = pointerEndingAt(tokens, star);
  if (!pointer) return withoutPointee(tokens, star);
  const { first, addressSpace, spelling } = pointer;
  const lead = tokenAt(tokens, first);
  const tail = pointeeEnd(tokens, star);
  if (tail > first && isWildcard(tokenAt(tokens, tail).text) && hidesFirstOperand(tokens, pointer)) {
    return {
      first: tail,
      last: star,
      pointee: undefined,
      addressSpace,
      spelling: tokenAt(tokens, tail).text + spelling,
    };
  }
  if (lead.kind !== "pattern") return withQualifierInName(tokens, pointer);

  const qualified = qualifiedTypeStart(tokens, first);
  if (qualified >= 0) {
    const isOutermost = first === star - 1 && tokenAt(tokens, qualified).text !== "void";
    const gap = isWildcard(lead.text) || tokenAt(tokens, first - 1).end === lead.start ? "" : " ";
    const pointee = isOutermost && !isWildcard(lead.text) ? { first: qualified, last: first - 1 } : undefined;
    return { ...pointer, first: qualified, pointee, spelling: isOutermost ? `ptr${gap}${lead.text}` : spelling };
  }
  if (!isWildcard(lead.text)) return withQualifierInName(tokens, pointer);
  if (holdsOneType(tokens, pointer)) return pointer;
  // A capture here stands for a type that later lines name.
  if (lead.text.startsWith("[[")) return pointer;
  return { first, last: star, pointee: undefined, addressSpace, spelling: lead.text + spelling };
}

/** A check may begin at `addrspace(1)*`. */
function withoutPointee(tokens: readonly Token[], star: number): Pointer | undefined {
  if (pointeeEnd(tokens, star) !== -1 || star === 0) return undefined;
  const addressSpace = addressSpaceOf(tokens, star - 1);
  return { first: 0, last: star, pointee: undefined, addressSpace, spelling: opaqueSpelling(addressSpace) };
}

/** `%T{{( addrspace\(1\))?}}*` keeps its last block. */
function withQualifierInName(tokens: readonly Token[], pointer: Pointer): Pointer {
  const block = tokenAt(tokens, pointer.last - 1);
  if (pointer.first === pointer.last - 1 || block.kind !== "pattern") return pointer;
  if (!regexOf(block.text)?.includes("addrspace")) return pointer;
  return { ...pointer, pointee: { first: pointer.first, last: pointer.last - 2 }, spelling: `ptr${block.text}` };
}

/** Where `T` starts, if the block at `index` stands for the address space in `T {{…}}*`; else -1. */
function qualifiedTypeStart(tokens: readonly Token[], index: number): number {
  const first = typeStart(tokens, index - 1);
  if (first < 0) return -1;
  const block = tokenAt(tokens, index).text;
  if (regexOf(block)?.includes("addrspace")) return first;
  const { kind } = tokenAt(tokens, first);
  if (kind === "pattern" || tokenAt(tokens, index + 1).text === "(") return -1;
  if (!isWildcard(block)) return kind === "local" && !isAtType(tokens, first) ? -1 : first;
  return isAtType(tokens, first) && tokenAt(tokens, index - 1).text !== "*" ? first : -1;
}

/** In `load %T{{.*}}* %p`, the wildcard runs from the loaded type to the pointer's. */
function hidesFirstOperand(tokens: readonly Token[], { first, last }: Pointer): boolean {
  const isFirstOperand = /^(?:load|getelementptr|inbounds)$/.test(tokenAt(tokens, first - 1).text);
  return isFirstOperand && /^(?:local|global|pattern)$/.test(tokenAt(tokens, last + 1).kind);
}

function isAtType(tokens: readonly Token[], index: number): boolean {
  return BEFORE_A_TYPE.has(tokenAt(tokens, index - 1).text);
}

/** How far back the start of a list is looked for, in tokens. */
const LOOK_BEHIND = 200;

/** Among the members of an initializer, a wildcard often skips several. */
function isOperandOrArgument(tokens: readonly Token[], index: number): boolean {
  for (let i = index - 1; i >= Math.max(0, index - LOOK_BEHIND); i--) {
    const { text, partner } = tokenAt(tokens, i);
    if (text === "(" || /^(?:load|store|getelementptr|select|cmpxchg|alias)$/.test(text)) return true;
    if (partner >= 0 && partner < i) i = partner;
    else if (/^[{}[\]]$/.test(text)) return false;
  }
  return false;
}

function holdsOneType(tokens: readonly Token[], { first, last }: Pointer): boolean {
  if (tokenAt(tokens, first - 1).text === ",") return isOperandOrArgument(tokens, first);
  if (isAtType(tokens, first)) return true;
  // Two operands are spelled out, so the wildcard of the first holds no comma.
  const opcode = tokenAt(tokens, first - 1).text;
  if (opcode === "load") return tokenAt(tokens, last + 1).text === ",";
  if (opcode !== "store") return false;
  const rest = { first: last + 1, last: tokens.length - 1 };
  const comma = findOutsideBrackets(tokens, rest, ",");
  return comma > 0 && findOutsideBrackets(tokens, { ...rest, first: comma }, "*") > 0;
}
