/** Tokens that know where they are written, also after macros have been expanded. */
import type { Token } from "../../text/c-lexer.js";
import type { Range } from "../../text/ranges.js";
import type { Macro, SourceFile } from "./source-file.js";

/** A stretch of text in which tokens are contiguous: a declaration, one expansion's body, or one of its arguments. */
export interface Frame {
  readonly file: SourceFile;
  /** The expansion in whose macro's body the text stands, if it stands in one. */
  readonly expansion?: { readonly macro: Macro };
}

/** Where something that begins or ends with a token begins or ends in the text of a frame. */
export interface Mark {
  readonly frame: Frame;
  readonly offset: number;
}

export interface CodeToken extends Token {
  readonly frame: Frame;
  /** The offset in the declaration's own file: its own, or that of the outermost macro that made it. */
  readonly anchor: number;
  /** For the first and the last token of an argument or an expansion: the parameter, or the invocation. */
  readonly opens?: readonly Mark[];
  readonly closes?: readonly Mark[];
  /** Made by `##` or `#`, so that no text spells it. */
  readonly isPasted?: boolean;
  /** For a macro that could not be expanded: the words that it may mention. `*` stands for all. */
  readonly hides?: readonly string[];
}

export interface Written extends Range {
  readonly frame: Frame;
}

export function inFrame({ kind, text, start, end }: Token, frame: Frame, anchor = start): CodeToken {
  return { kind, text, start, end, frame, anchor };
}

/** A token with other marks. Tokens have only this layout and that of `inFrame`, which makes reading them much faster. */
export function withMarks(
  token: CodeToken,
  opens: CodeToken["opens"],
  closes: CodeToken["closes"],
  frame = token.frame,
): CodeToken {
  const { kind, text, start, end, anchor, isPasted, hides } = token;
  return { kind, text, start, end, frame, anchor, opens, closes, isPasted, hides };
}

export const altered = (token: CodeToken, changes: Partial<CodeToken>): CodeToken =>
  Object.assign(withMarks(token, token.opens, token.closes), changes);

export const openMarks = (token: CodeToken): Mark[] => [
  { frame: token.frame, offset: token.start },
  ...(token.opens ?? []),
];
export const closeMarks = (token: CodeToken): Mark[] => [
  { frame: token.frame, offset: token.end },
  ...(token.closes ?? []),
];

/** The stretches of text that expand to exactly the tokens from one to another, innermost first. */
export function writtenAs(first: CodeToken, last: CodeToken): Written[] {
  const closes = closeMarks(last).slice(last.isPasted ? 1 : 0);
  return openMarks(first)
    .slice(first.isPasted ? 1 : 0)
    .flatMap(({ frame, offset: start }) => {
      const end = closes.find((mark) => mark.frame === frame)?.offset ?? -1;
      return end > start ? { frame, start, end } : [];
    });
}

/** The code of a token of one character, else 0. Numbers compare much faster than texts. */
const characterOf = ({ text }: Token): number => (text.length === 1 ? text.charCodeAt(0) : 0);

const NESTINGS = Int8Array.from({ length: 256 }, (_, code) => {
  const character = String.fromCharCode(code);
  return Number("([{".includes(character)) - Number(")]}".includes(character));
});
/** In ASCII its closer comes next, and those of the other brackets two further on. */
const PARENTHESIS = 0x28;

export const nestingOf = (token: Token): number => NESTINGS[characterOf(token)] as number;

/** How many brackets lack their partner. */
export const unmatchedIn = (tokens: readonly Token[]): number =>
  Math.abs(tokens.reduce((depth, token) => depth + nestingOf(token), 0));

/** Whether the token at an index follows `.`, `->` or `::`. */
export function isQualified(tokens: readonly Token[], index: number): boolean {
  const before = index > 0 ? tokens[index - 1]?.text : undefined;
  return before === "." || before === "->" || before === "::";
}

/** The word at an index, and also with a dot before it if it may be a member of what precedes it. */
export function wordsAt(tokens: readonly Token[], index: number): string[] {
  const token = tokens[index];
  if (token?.kind !== "word") return [];
  return isQualified(tokens, index) ? [token.text, `.${token.text}`] : [token.text];
}

/** The index of the bracket that closes the one at `open`, or `end` if none does before it. */
export function closerOf(tokens: readonly Token[], open: number, end = tokens.length): number {
  if (open >= end) return end;
  if (nestingOf(tokens[open] as Token) <= 0) return open;
  const opener = characterOf(tokens[open] as Token);
  const closer = opener + (opener === PARENTHESIS ? 1 : 2);
  for (let index = open + 1, depth = 1; index < end; index++) {
    const character = characterOf(tokens[index] as Token);
    if (character === opener) depth++;
    else if (character === closer && --depth === 0) return index;
  }
  return end;
}

/** The index of the first token outside brackets that has a text, or `end`. */
export function findOutside(tokens: readonly Token[], from: number, end: number, text: string): number {
  for (let index = from; index < end; index++) {
    const token = tokens[index] as Token;
    if (token.text === text) return index;
    if (nestingOf(token) > 0) index = closerOf(tokens, index, end);
  }
  return end;
}

const NOT_IN_TEMPLATE_ARGUMENTS = new Set([";", "||", "?", "->", ".", "==", "!="]);

/** The index of the `>` that closes the `<` at `open`, or -1 if that cannot be a template's bracket. */
export function angleCloserOf(tokens: readonly Token[], open: number, end = tokens.length): number {
  let depth = 0;
  for (let index = open; index < end; index++) {
    const token = tokens[index] as Token;
    if (token.text === "<") depth++;
    else if (token.text === ">" && --depth === 0) return index;
    else if (token.text === "(" || token.text === "[") index = closerOf(tokens, index, end);
    else if (nestingOf(token) !== 0 || NOT_IN_TEMPLATE_ARGUMENTS.has(token.text)) break;
  }
  return -1;
}

/** By convention only a macro has such a name. */
export const looksLikeMacro = (name: string): boolean => /^_*[A-Z][A-Z0-9_]{2,}$/.test(name);
