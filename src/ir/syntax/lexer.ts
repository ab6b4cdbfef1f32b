import { checkNesting } from "../../engine/limits.js";
import type { Range } from "../../text/ranges.js";
import { patternEnd } from "../filecheck/patterns.js";

/** A `pattern` is a FileCheck block, or a hole that a host fills at run time. */
export type TokenKind = "word" | "number" | "local" | "global" | "metadata" | "string" | "pattern" | "punctuation";

export interface Token extends Range {
  readonly kind: TokenKind;
  readonly text: string;
  /** For a bracket, the index of the one that matches it; otherwise -1. */
  partner: number;
}

/** In `check` lines there are patterns and no comments. */
type Dialect = "code" | "check";

/** Stands before and after the number of a hole. */
export const HOLE_MARK = "\x01";

/** Stands for the tokens before the first and after the last. */
export const NO_TOKEN: Token = { kind: "punctuation", text: "", start: -1, end: -1, partner: -1 };

const SPACE = 1;
const DIGIT = 2;
const LETTER = 3;
const CLASSES = new Uint8Array(256).map((_, code) => {
  const char = String.fromCharCode(code);
  return /[ \t\r\n\f\v]/.test(char) ? SPACE : /\d/.test(char) ? DIGIT : /[\w.$]/.test(char) ? LETTER : 0;
});
const PERCENT = 37;
const MINUS = 45;

const OPENERS: Readonly<Record<string, string>> = { ")": "(", "]": "[", "}": "{", ">": "<" };
/** LLVM reads `i32addrspace` and `11x` as two words each. */
const FUSED = /^(?:i\d+(?=addrspace$)|\d+(?=x$))/;
const ESCAPED_BRACKET = /^\{\{(?:\\([[\]{}])|\[([[\]{}])\])\}\}$/;

export function isNameCode(code: number): boolean {
  return (CLASSES[code] ?? 0) >= DIGIT;
}

/** Splits any text into tokens and pairs its brackets. Comments go to `comments`. */
export function lex(text: string, range: Range, dialect: Dialect, comments?: Range[]): Token[] {
  return new Lexer(text, range.end, dialect, comments).lexFrom(range.start);
}

/** The rare tokens have methods of their own, so that V8 need not compile the loop again when it first meets one. */
class Lexer {
  private readonly tokens: Token[] = [];
  private readonly open: number[] = [];
  /** A block that is never closed is looked for once, which keeps a line of openers linear. */
  private unclosed = "";

  constructor(
    private readonly text: string,
    private readonly limit: number,
    private readonly dialect: Dialect,
    private readonly comments: Range[] | undefined,
  ) {}

  lexFrom(from: number): Token[] {
    const { text, limit } = this;
    for (let start = from; start < limit; ) {
      const code = text.charCodeAt(start);
      const charClass = CLASSES[code] ?? 0;
      if (charClass === SPACE) start++;
      else if (charClass !== 0) start = this.word(start, charClass === LETTER ? "word" : "number");
      else if (code === PERCENT) start = this.name(start, "local");
      else start = this.symbol(start);
    }
    return this.tokens;
  }

  // Each of these adds what starts at `start`, and returns its end.

  private add(kind: TokenKind, start: number, end: number, text = this.text.slice(start, end)): number {
    this.tokens.push({ kind, text, start, end, partner: -1 });
    return end;
  }

  private word(start: number, kind: TokenKind): number {
    const { text, limit } = this;
    let end = start + 1;
    while (end < limit && isNameCode(text.charCodeAt(end))) end++;
    const word = text.slice(start, end);
    const head = end - start > 10 || text[end - 1] === "x" ? (FUSED.exec(word)?.[0] ?? word) : word;
    return this.add(kind, start, start + head.length, head);
  }

  private name(start: number, kind: TokenKind): number {
    const { text, limit } = this;
    let end = start + 1;
    if (end < limit && text[end] === '"') end = stringEnd(text, end, limit, this.dialect);
    else while (end < limit && (isNameCode(text.charCodeAt(end)) || text.charCodeAt(end) === MINUS)) end++;
    return this.add(kind, start, end);
  }

  private punctuation(start: number, end: number, text: string): number {
    this.add("punctuation", start, end, text);
    pairBracket(this.tokens, this.open);
    return end;
  }

  private symbol(start: number): number {
    const { text, dialect } = this;
    const char = text[start] as string;
    switch (char) {
      case ",":
      case "*":
      case "=":
        return this.add("punctuation", start, start + 1, char);
      case "@":
        return this.name(start, "global");
      case "!":
        return this.name(start, "metadata");
      case '"':
        return this.add("string", start, stringEnd(text, start, this.limit, dialect));
      case HOLE_MARK:
        return this.hole(start);
      case "-":
        if (CLASSES[text.charCodeAt(start + 1)] === DIGIT) return this.word(start, "number");
        break;
      case ";":
        if (dialect === "code") return this.comment(start);
        break;
      case "{":
      case "[":
        if (dialect === "check" && text[start + 1] === char && !this.unclosed.includes(char))
          return this.block(start, char);
    }
    return this.punctuation(start, start + 1, char);
  }

  private hole(start: number): number {
    const { text, limit } = this;
    let end = start + 1;
    while (end < limit && CLASSES[text.charCodeAt(end)] === DIGIT) end++;
    return this.add("pattern", start, text[end] === HOLE_MARK ? end + 1 : end);
  }

  private comment(start: number): number {
    let end = start + 1;
    while (end < this.limit && this.text[end] !== "\n") end++;
    this.comments?.push({ start, end });
    return end;
  }

  private block(start: number, opener: string): number {
    const { text, limit } = this;
    const end = patternEnd(text, start, limit);
    if (end < 0) {
      if (!text.slice(start, limit).includes(opener === "{" ? "}}" : "]]")) this.unclosed += opener;
      return this.punctuation(start, start + 1, opener);
    }
    const bracket = end - start <= 7 && ESCAPED_BRACKET.exec(text.slice(start, end));
    return bracket
      ? this.punctuation(start, end, (bracket[1] ?? bracket[2]) as string)
      : this.add("pattern", start, end);
  }
}

function stringEnd(text: string, quote: number, limit: number, dialect: Dialect): number {
  let firstBlockEnd: number | undefined;
  let mayHaveBlocks = dialect === "check";
  for (let i = quote + 1; i < limit; i++) {
    const char = text[i];
    if (char === '"') return i + 1;
    if (!mayHaveBlocks || (char !== "{" && char !== "[") || text[i + 1] !== char || text[i + 2] === char) continue;
    const close = patternEnd(text, i, limit);
    if (close < 0) mayHaveBlocks = false;
    else {
      firstBlockEnd ??= close;
      i = close - 1;
    }
  }
  // A block may match the closing quote.
  return firstBlockEnd ?? limit;
}

function pairBracket(tokens: Token[], open: number[]): void {
  const index = tokens.length - 1;
  const token = tokens[index] as Token;
  switch (token.text) {
    case "(":
    case "[":
    case "{":
    case "<":
      checkNesting(open.push(index));
      return;
    case ")":
    case "]":
    case "}":
      // A `<` may have been an operator.
      while (tokens[open.at(-1) ?? -1]?.text === "<") open.pop();
      break;
    case ">":
      break;
    default:
      return;
  }
  const opener = open.length > 0 ? tokens[open[open.length - 1] as number] : undefined;
  if (!opener || opener.text !== OPENERS[token.text]) return;
  opener.partner = index;
  token.partner = open.pop() as number;
}
