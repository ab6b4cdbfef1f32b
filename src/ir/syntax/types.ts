/**
 * The grammar of types. It reads from right to left: a pointer type is known by its last token, and
 * a check line may begin anywhere.
 */

import { isWildcard } from "../filecheck/patterns.js";
import type { Token } from "./lexer.js";
import { continuesName, type Span, tokenAt } from "./tokens.js";
import { isTypeWord } from "./vocabulary.js";

/** A typed pointer that is not part of another's pointee. */
export interface Pointer extends Span {
  /** Absent where a wildcard hides it. */
  readonly pointee: Span | undefined;
  /** As written between the parentheses; empty for address space 0. */
  readonly addressSpace: string;
  /** What takes the place of the span. */
  readonly spelling: string;
}

/** The index of `addrspace` if `addrspace(…)` ends at `last`, or -1. */
function qualifierStart(tokens: readonly Token[], last: number): number {
  const { text, partner } = tokenAt(tokens, last);
  return text === ")" && tokenAt(tokens, partner - 1).text === "addrspace" ? partner - 1 : -1;
}

/** The last token of the pointee of the star at `star`. */
export function pointeeEnd(tokens: readonly Token[], star: number): number {
  const qualifier = qualifierStart(tokens, star - 1);
  return (qualifier < 0 ? star : qualifier) - 1;
}

export function addressSpaceOf(tokens: readonly Token[], close: number): string {
  const qualifier = qualifierStart(tokens, close);
  if (qualifier < 0) return "";
  let space = "";
  for (let i = qualifier + 2; i < close; i++) space += tokenAt(tokens, i).text;
  return /^0+$/.test(space) ? "" : space;
}

export function opaqueSpelling(addressSpace: string): string {
  return addressSpace ? `ptr addrspace(${addressSpace})` : "ptr";
}

/** The first token of the type that ends at `last`, or -1 if none ends there. */
export function typeStart(tokens: readonly Token[], last: number): number {
  for (let i = last; ; ) {
    const token = tokenAt(tokens, i);
    if (token.text === "*") i = pointeeEnd(tokens, i);
    else if (token.kind !== "punctuation") return namedTypeStart(tokens, i);
    else if (token.partner < 0 || token.partner > i) return -1;
    else if (token.text !== ")") return isAggregate(tokens, token.partner, i) ? token.partner : -1;
    else {
      const head = token.partner - 1;
      const { text } = tokenAt(tokens, head);
      if (text === "addrspace") return tokenAt(tokens, head - 1).text === "ptr" ? head - 1 : -1;
      if (text === "target") return head;
      if (!holdsOnlyTypes(tokens, token.partner, i)) return -1;
      i = head;
    }
  }
}

/** A primitive or a `%name`, either of which patterns may spell in part or in whole. */
function namedTypeStart(tokens: readonly Token[], last: number): number {
  const token = tokenAt(tokens, last);
  if (token.kind === "local") return token.text === "%" ? -1 : last;
  let first = last;
  while (continuesName(tokens, first)) first--;
  const head = tokenAt(tokens, first);
  if (token.kind === "word" && isTypeWord(token.text)) {
    // `%x{{.*}}i8` ends with a type of its own, and `%struct.{{[a-z]+}}i8` does not.
    const isOwnWord = first === last || isWildcard(tokenAt(tokens, last - 1).text);
    if (isOwnWord) return last;
  }
  if (first === last) return token.kind === "pattern" ? last : -1;
  if (head.kind === "local" || head.kind === "pattern" || head.text === "i") return first;
  // What follows a keyword, as in `define{{.*}}`, is not part of it.
  return first + 1;
}

function isAggregate(tokens: readonly Token[], open: number, close: number): boolean {
  const first = tokenAt(tokens, open + 1);
  const hasShape =
    tokenAt(tokens, open).text === "{"
      ? first.kind !== "number"
      : first.kind === "pattern" ||
        first.text === "{" ||
        first.text === "vscale" ||
        ((first.kind === "number" || first.kind === "local") &&
          /^(?:x|\{\{|\[\[)/.test(tokenAt(tokens, open + 2).text));
  return hasShape && holdsOnlyTypes(tokens, open, close);
}

function holdsOnlyTypes(tokens: readonly Token[], open: number, close: number): boolean {
  for (let i = open + 1; i < close; i++) {
    const { kind, text } = tokens[i] as Token;
    if (kind === "global" || kind === "metadata") return false;
    if (kind === "punctuation" && !"*,()[]{}<>".includes(text)) return false;
    if (kind !== "word" || isTypeWord(text) || /^(?:x\w*|vscale|addrspace|target|\.\.\.)$/.test(text)) continue;
    if (!continuesName(tokens, i) && !continuesName(tokens, i + 1)) return false;
  }
  return true;
}

/** The pointer type whose last star is at `star`, if a type comes before it. */
export function pointerEndingAt(tokens: readonly Token[], star: number): Pointer | undefined {
  const first = typeStart(tokens, star);
  if (first < 0) return undefined;
  const addressSpace = addressSpaceOf(tokens, star - 1);
  const pointee = { first, last: pointeeEnd(tokens, star) };
  return { first, last: star, pointee, addressSpace, spelling: opaqueSpelling(addressSpace) };
}

/** The last token of the longest type that starts at `first`, or -1. */
export function typeEnd(tokens: readonly Token[], first: number): number {
  let last = Math.max(first, tokenAt(tokens, first).partner);
  while (continuesName(tokens, last + 1)) last++;
  if (typeStart(tokens, last) !== first) return -1;
  for (;;) {
    const next = tokenAt(tokens, last + 1);
    const close = tokenAt(tokens, last + 2).partner;
    if (next.text === "*") last++;
    else if (next.text === "(" && next.partner > 0 && holdsOnlyTypes(tokens, last + 1, next.partner))
      last = next.partner;
    else if (next.text !== "addrspace" || close < last) return last;
    else if (tokenAt(tokens, close + 1).text === "*") last = close + 1;
    else return tokenAt(tokens, last).text === "ptr" ? close : last;
  }
}
