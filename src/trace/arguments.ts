import type { Token } from "../text/c-lexer.js";

export interface Argument {
  /** The bracket or comma before it. */
  readonly opener: Token;
  readonly tokens: readonly Token[];
}

export interface Arguments {
  readonly list: readonly Argument[];
  /** The index of the closing bracket. */
  readonly end: number;
  /** The most branches of any `#if` among them, counting the `#else` that it may lack. */
  readonly branches: number;
}

const OPENS = /^[([{]$/;
const CLOSES = /^[)\]}]$/;

/** The index of the `>` that closes a template's arguments, if a `<` opens them. */
function templateEnd(tokens: readonly Token[], less: number): number | undefined {
  let angles = 0;
  let brackets = 0;
  for (let index = less; index < tokens.length; index++) {
    const { text } = tokens[index] as Token;
    if (OPENS.test(text)) brackets++;
    else if (CLOSES.test(text) && --brackets < 0) return undefined;
    else if (brackets > 0) continue;
    else if (/^(?:;|\?|\|\|)$/.test(text)) return undefined;
    else if (text === "<") angles++;
    else if (text === ">" && --angles === 0)
      return /^(?:[({]|::)$/.test(tokens[index + 1]?.text ?? "") ? index : undefined;
  }
  return undefined;
}

/**
 * Splits what a bracket encloses at its commas. Of each `#if` inside, it reads the branch with the number `choice`.
 * Undefined if the bracket is never closed.
 */
export function argumentsAt(tokens: readonly Token[], open: number, choice = 0): Arguments | undefined {
  const list = [{ opener: tokens[open] as Token, tokens: [] as Token[] }];
  /** For each open conditional, how many of its branches have passed. */
  const passed: number[] = [];
  let branches = 1;
  let depth = 0;
  let templateUntil = open;

  for (let index = open + 1; index < tokens.length; index++) {
    const token = tokens[index] as Token;
    const { text } = token;
    if (token.kind === "directive") {
      // The other branches of a conditional that began before the bracket are never read.
      if (text === "endif") passed.pop();
      else passed.push(text === "if" ? 0 : (passed.pop() ?? Infinity) + 1);
      if (Number.isFinite(passed.at(-1))) branches = Math.max(branches, (passed.at(-1) as number) + 2);
      continue;
    }
    if (passed.some((count) => count !== choice)) continue;

    if (OPENS.test(text)) depth++;
    else if (CLOSES.test(text) && --depth < 0) return { list, end: index, branches };
    if (depth === 0 && index > templateUntil) {
      if (text === "<" && tokens[index - 1]?.kind === "word") templateUntil = templateEnd(tokens, index) ?? open;
      if (text === ",") {
        list.push({ opener: token, tokens: [] });
        continue;
      }
    }
    list.at(-1)?.tokens.push(token);
  }
  return undefined;
}

/** Tokens with a space only between two words, so that layout makes no difference. */
export function spelled(tokens: readonly Token[]): string {
  const isMark = (token?: Token) => !token || token.kind === "punctuator";
  return tokens.map((token, index) => (isMark(token) || isMark(tokens[index - 1]) ? "" : " ") + token.text).join("");
}
