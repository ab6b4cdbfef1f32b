import { NO_TOKEN, type Token } from "./lexer.js";

/** A run of tokens, both ends included. */
export interface Span {
  readonly first: number;
  readonly last: number;
}

export function tokenAt(tokens: readonly Token[], index: number): Token {
  return index >= 0 && index < tokens.length ? (tokens[index] as Token) : NO_TOKEN;
}

/** Whether the token and the one before it are parts of one name, as in `%struct.{{.*}}`. */
export function continuesName(tokens: readonly Token[], index: number): boolean {
  const before = tokenAt(tokens, index - 1);
  const token = tokenAt(tokens, index);
  return (
    before.end === token.start &&
    before.kind !== "punctuation" &&
    (token.kind === "pattern" || (before.kind === "pattern" && (token.kind === "word" || token.kind === "number")))
  );
}

/** The last token of the name that starts here. */
export function nameEnd(tokens: readonly Token[], first: number): number {
  let last = first;
  while (continuesName(tokens, last + 1)) last++;
  return last;
}

/** The comma-separated items between the bracket at `open` and its partner, or the last token if it has none. */
export function itemsIn(tokens: readonly Token[], open: number): Span[] {
  const { partner } = tokenAt(tokens, open);
  const close = partner < 0 ? tokens.length : partner;
  const items: Span[] = [];
  let first = open + 1;
  for (let i = first; i < close; i++) {
    const token = tokens[i] as Token;
    if (token.partner > i) i = token.partner;
    else if (token.text === ",") {
      items.push({ first, last: i - 1 });
      first = i + 1;
    }
  }
  if (first < close) items.push({ first, last: close - 1 });
  return items;
}

/** The index of the first token of the span that is not inside brackets and has this text, or -1. */
export function findOutsideBrackets(tokens: readonly Token[], span: Span, text: string): number {
  for (let i = span.first; i <= span.last; i++) {
    const token = tokens[i] as Token;
    if (token.text === text) return i;
    if (token.partner > i) i = token.partner;
  }
  return -1;
}
