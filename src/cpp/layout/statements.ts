/** Divides code into the pieces that are laid out by themselves. That needs no more than its tokens. */
import { Scanner } from "../../text/c-lexer.js";
import { indentationAt } from "../../text/lines.js";
import type { Range } from "../../text/ranges.js";
import { hasLineBreak } from "./columns.js";

/** A simple statement, a declaration, a label, or the head of a compound statement with its `{`. */
export interface Statement extends Range {
  /** The `#define` in whose body it is. */
  readonly macro?: Range;
}

export const CONTROL_WORD = /^(?:if|for|while|switch|constexpr)$/;
const BLOCK_WORD = /^(?:else|do|try)$/;
const MACRO_HEAD = /#\s*define\s+[\w$]+(?:\([^)]*\))?/y;
/** How far the end of a braced list is looked for. */
const LONGEST_LIST = 2000;

/** Whether a `{` opens a list of values, which is part of its statement. */
function opensList(text: string, brace: number, limit: number): boolean {
  const scanner = new Scanner(text, brace, Math.min(limit, brace + LONGEST_LIST));
  let depth = 0;
  while (scanner.next()) {
    const character = text[scanner.start];
    if (character === ";") return false;
    if (character === "{") depth++;
    if (character === "}" && --depth === 0) return true;
  }
  return false;
}

function divide(text: string, { start: from, end: to }: Range, macro: Range | undefined, found: Statement[]): void {
  const scanner = new Scanner(text, from, to);
  let start = -1;
  let depth = 0;
  let isControl = false;
  let isConditional = false;
  // The last token that is code, and its first character.
  let lastStart = from;
  let lastEnd = from;
  let last = "";
  const lastIs = (word: RegExp) => word.test(text.slice(lastStart, lastEnd));
  const finish = () => {
    if (start >= 0) found.push({ start, end: lastEnd, macro });
    start = -1;
    depth = 0;
    isControl = isConditional = false;
  };
  /** As after a label, `template <...>`, or a macro that needs no semicolon. */
  const startsAnew = (at: number, first: string, isWord: boolean) =>
    (!isConditional && (last === ":" || first === ":")) ||
    (last === ")" && isWord) ||
    indentationAt(text, at).length <= indentationAt(text, start).length;

  for (let kind = scanner.next(); kind; kind = scanner.next()) {
    const at = scanner.start;
    if (kind === "comment") continue;
    if (kind === "directive") {
      if (depth === 0) finish();
      MACRO_HEAD.lastIndex = at;
      if (macro || !MACRO_HEAD.test(text)) continue;
      divide(text, { start: MACRO_HEAD.lastIndex, end: scanner.end }, { start: at, end: scanner.end }, found);
      continue;
    }
    const first = kind === "punctuator" && scanner.end === at + 1 ? (text[at] as string) : "";
    if (start >= 0 && depth === 0) {
      const isBody = first !== "{" && first !== ";" && isControl && last === ")";
      if (isBody || (hasLineBreak(text, lastEnd, at) && startsAnew(at, first, kind === "word"))) finish();
      else if (start === lastStart && first !== "{" && lastIs(BLOCK_WORD) && !text.startsWith("if", at)) finish();
    }
    let ends = first === ";" && depth === 0;
    if (first === "(" && depth === 0 && lastIs(CONTROL_WORD)) isControl = true;
    if (first === "{") ends = start < 0 || last === ")" || lastIs(BLOCK_WORD) || !opensList(text, at, to);
    if (first === "}" && depth === 0) finish();
    else if (start < 0) start = at;
    if (first === "(" || first === "[" || first === "{") depth++;
    else if (depth > 0 && (first === ")" || first === "]" || first === "}")) depth--;
    else if (first === "?") isConditional = true;
    lastStart = at;
    lastEnd = scanner.end;
    last = first;
    if (ends) finish();
  }
  finish();
}

/** In the order in which they end. A block divides the statement that it is in, as a lambda's does a call. */
export function statementsOf(text: string): Statement[] {
  const found: Statement[] = [];
  divide(text, { start: 0, end: text.length }, undefined, found);
  return found;
}
