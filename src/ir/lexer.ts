import { checkNesting } from "../engine/limits.js";
import type { Range } from "./document.js";
import { patternEnd } from "./patterns.js";

/** A `pattern` is a FileCheck block, or a hole that a host fills at run time. */
export type TokenKind = "word" | "number" | "local" | "global" | "metadata" | "string" | "pattern" | "punctuation";

export interface Token extends Range {
  readonly kind: TokenKind;
  readonly text: string;
  /** For a bracket, the index of the one that matches it; otherwise -1. */
  partner: number;
}

/** In `check` lines there are patterns and no comments. */
export type Dialect = "code" | "check";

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
const PLAIN_PUNCTUATION = Array.from({ length: 256 }, (_, code) =>
  [",", "*", "=", "(", ")"].find((char) => char.charCodeAt(0) === code),
);

const OPENERS: Readonly<Record<string, string>> = { ")": "(", "]": "[", "}": "{", ">": "<" };
/** LLVM reads `i32addrspace` and `11x` as two words each. */
const FUSED = /^(?:i\d+(?=addrspace$)|\d+(?=x$))/;
const ESCAPED_BRACKET = /^\{\{(?:\\([[\]{}])|\[([[\]{}])\])\}\}$/;

export function isNameCode(code: number): boolean {
  return (CLASSES[code] ?? 0) >= DIGIT;
}

/** Splits any text into tokens and pairs its brackets. Comments go to `comments`. */
export function lex(text: string, range: Range, dialect: Dialect, comments?: Range[]): Token[] {
  return lexBetween(text, range.start, range.end, dialect, comments);
}

// Ranges come in many shapes, and each new one would make V8 compile this loop again.
function lexBetween(text: string, from: number, limit: number, dialect: Dialect, comments?: Range[]): Token[] {
  const tokens: Token[] = [];
  const open: number[] = [];
  // A block that is never closed is looked for once, which keeps a line of openers linear.
  let unclosed = "";
  for (let start = from; start < limit; ) {
    const code = text.charCodeAt(start);
    const charClass = CLASSES[code] ?? 0;
    let end = start + 1;
    if (charClass === SPACE) {
      start = end;
      continue;
    }
    let kind: TokenKind = "punctuation";
    let spelling: string | undefined;
    if (charClass !== 0 || (code === 45 && CLASSES[text.charCodeAt(end)] === DIGIT)) {
      kind = charClass === LETTER ? "word" : "number";
      while (end < limit && isNameCode(text.charCodeAt(end))) end++;
      if (end - start > 10 || text[end - 1] === "x")
        end = start + (FUSED.exec(text.slice(start, end))?.[0].length ?? end - start);
    } else if (PLAIN_PUNCTUATION[code]) {
      spelling = PLAIN_PUNCTUATION[code];
    } else {
      const char = text[start] as string;
      switch (char) {
        case "%":
        case "@":
        case "!":
          kind = char === "%" ? "local" : char === "@" ? "global" : "metadata";
          if (text[end] === '"' && end < limit) end = stringEnd(text, end, limit, dialect);
          else while (end < limit && (isNameCode(text.charCodeAt(end)) || text.charCodeAt(end) === 45)) end++;
          break;
        case '"':
          kind = "string";
          end = stringEnd(text, start, limit, dialect);
          break;
        case HOLE_MARK:
          while (end < limit && CLASSES[text.charCodeAt(end)] === DIGIT) end++;
          if (text[end] === HOLE_MARK) end++;
          kind = "pattern";
          break;
        case ";":
          if (dialect === "check") break;
          while (end < limit && text[end] !== "\n") end++;
          comments?.push({ start, end });
          start = end;
          continue;
        case "{":
        case "[": {
          if (dialect !== "check" || text[end] !== char || unclosed.includes(char)) break;
          const close = patternEnd(text, start, limit);
          if (close < 0) {
            if (!text.slice(start, limit).includes(char === "{" ? "}}" : "]]")) unclosed += char;
            break;
          }
          end = close;
          const bracket = end - start <= 7 && ESCAPED_BRACKET.exec(text.slice(start, end));
          if (bracket) spelling = bracket[1] ?? bracket[2];
          else kind = "pattern";
        }
      }
    }
    tokens.push({ kind, text: spelling ?? text.slice(start, end), start, end, partner: -1 });
    if (kind === "punctuation") pairBracket(tokens, open);
    start = end;
  }
  return tokens;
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
