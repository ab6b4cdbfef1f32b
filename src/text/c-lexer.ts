/** The lexical grammar of C and C++, for text that holds one character a byte. */

import { startOfText } from "./byte-order-mark.js";
import type { Range } from "./ranges.js";

type TokenKind = "word" | "number" | "string" | "character" | "punctuator" | "comment" | "directive";

export interface Token extends Range {
  readonly kind: TokenKind;
  readonly text: string;
}

const TAB = 0x09;
const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
const QUOTE = 0x22;
const HASH = 0x23;
const APOSTROPHE = 0x27;
const STAR = 0x2a;
const DOT = 0x2e;
const SLASH = 0x2f;
const BACKSLASH = 0x5c;

/** 1 for a character that may be part of a name. */
export const WORD_CHARACTERS = Uint8Array.from({ length: 256 }, (_, code) =>
  Number(/[\w$\x80-\xff]/.test(String.fromCharCode(code))),
);

// `>` never joins another `>`, since two of them may close two templates.
const PUNCTUATOR = /->\*?|::|\.\.\.|\.\*|##|<<=?|<=>|\+\+|--|&&|\|\||[-+*/%&|^<>=!]=/y;
const amongCharacters = (some: string) =>
  Uint8Array.from({ length: 256 }, (_, code) => Number(some.includes(String.fromCharCode(code))));
const MAY_JOIN = amongCharacters("-:.#<+&|*/%^>=!");
const MAY_BE_JOINED = amongCharacters("-:.#<+&|*>=");
const NUMBER = /(?:[eEpP][-+]|'\w|[\w.])+/y;
const LITERAL_PREFIX = /^(?:u8|[uUL])?R?$/;
const RAW_OPENER = /"([^\s()\\]{0,16})\(/y;
const LINE_END = /[\r\n]/g;

const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;

/** Past a backslash that joins its line to the next, or 0. Compilers allow blanks after it. */
function spliceEnd(text: string, backslash: number): number {
  let at = backslash + 1;
  while (text.charCodeAt(at) === SPACE || text.charCodeAt(at) === TAB) at++;
  if (text.charCodeAt(at) === CR) return text.charCodeAt(at + 1) === LF ? at + 2 : at + 1;
  return text.charCodeAt(at) === LF ? at + 1 : 0;
}

/** Reads one token at a time, and allocates nothing. A directive is one token, comments and joined lines included. */
export class Scanner {
  start = 0;
  end: number;
  private isAtLineStart: boolean;
  private isInDirective = false;

  constructor(
    readonly text: string,
    from = 0,
    private readonly limit = text.length,
  ) {
    this.end = from || startOfText(text);
    this.isAtLineStart = from === 0 || text.charCodeAt(from - 1) === LF || text.charCodeAt(from - 1) === CR;
  }

  /** Moves `start` and `end` to the next token. */
  next(): TokenKind | undefined {
    const { text, limit } = this;
    let at = this.end;
    let code = 0;
    for (; at < limit; at++) {
      code = text.charCodeAt(at);
      if (code === LF || code === CR) {
        if (this.isInDirective) return undefined;
        this.isAtLineStart = true;
      } else if (code === BACKSLASH && spliceEnd(text, at) > 0) at = spliceEnd(text, at) - 1;
      else if (code > SPACE) break;
    }
    if (at >= limit) return undefined;
    this.start = at;
    if (code === SLASH && this.comment()) return "comment";
    const startsLine = this.isAtLineStart;
    this.isAtLineStart = false;
    if (WORD_CHARACTERS[code] === 1) return isDigit(code) ? this.match(NUMBER, "number") : this.word();
    const following = at + 1 < text.length ? text.charCodeAt(at + 1) : 0;
    if (code === DOT && isDigit(following)) return this.match(NUMBER, "number");
    if (code === QUOTE || code === APOSTROPHE) return this.literal(at) ?? this.match(undefined, "punctuator");
    if (code === HASH && startsLine) return this.directive();
    return this.match(MAY_JOIN[code] === 1 && MAY_BE_JOINED[following] === 1 ? PUNCTUATOR : undefined, "punctuator");
  }

  private match(pattern: RegExp | undefined, kind: TokenKind): TokenKind {
    if (pattern) pattern.lastIndex = this.start;
    this.end = pattern?.test(this.text) ? pattern.lastIndex : this.start + 1;
    return kind;
  }

  private word(): TokenKind {
    const { text, start, limit } = this;
    let end = start + 1;
    while (end < limit && WORD_CHARACTERS[text.charCodeAt(end)] === 1) end++;
    this.end = end;
    const next = end < text.length ? text.charCodeAt(end) : 0;
    const isPrefix = (next === QUOTE || next === APOSTROPHE) && LITERAL_PREFIX.test(text.slice(start, end));
    return (isPrefix && this.literal(end)) || "word";
  }

  private comment(): boolean {
    const { text, start } = this;
    const second = text.charCodeAt(start + 1);
    if (second === STAR) this.closeWith("*/", start + 2);
    else if (second === SLASH) {
      for (let from = start; from > -1; ) {
        LINE_END.lastIndex = from;
        this.end = LINE_END.test(text) ? LINE_END.lastIndex - 1 : text.length;
        let last = this.end - 1;
        while (text.charCodeAt(last) === SPACE || text.charCodeAt(last) === TAB) last--;
        from = (text.charCodeAt(last) === BACKSLASH && spliceEnd(text, last)) || -1;
      }
    }
    return second === STAR || second === SLASH;
  }

  private closeWith(closer: string, from: number): void {
    const at = this.text.indexOf(closer, from);
    this.end = at < 0 ? this.text.length : at + closer.length;
  }

  /** Undefined for a quote that is never closed, as in `#error` or in skipped code. */
  private literal(opener: number): TokenKind | undefined {
    const { text } = this;
    const quote = text.charCodeAt(opener);
    RAW_OPENER.lastIndex = opener;
    const raw = opener > this.start && text[opener - 1] === "R" && RAW_OPENER.exec(text);
    if (raw) {
      this.closeWith(`)${raw[1]}"`, RAW_OPENER.lastIndex);
      return "string";
    }
    for (let at = opener + 1; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === LF || code === CR) break;
      if (code === BACKSLASH) at = (spliceEnd(text, at) || at + 2) - 1;
      else if (code === quote) {
        this.end = at + 1;
        return quote === QUOTE ? "string" : "character";
      }
    }
    return undefined;
  }

  private directive(): TokenKind {
    const { start } = this;
    this.end = start + 1;
    this.isInDirective = true;
    while (this.next());
    this.isInDirective = false;
    this.start = start;
    return "directive";
  }
}

/** The tokens of a range, comments and directives among them. */
export function tokensOf(text: string, from = 0, to = text.length): Token[] {
  const scanner = new Scanner(text, from, to);
  const tokens: Token[] = [];
  for (let kind = scanner.next(); kind; kind = scanner.next()) {
    const { start, end } = scanner;
    tokens.push({ kind, text: text.slice(start, end), start, end });
  }
  return tokens;
}

interface Lexeme extends Range {
  readonly kind: "comment" | "string" | "raw-string";
  /** Without the markers, or the quotes and delimiters. */
  readonly inside: Range;
}

/** The comments and string literals of a range, those in directives too. A literal starts at its quote. */
export function* lexemesOf(text: string, from = 0, to = text.length): Generator<Lexeme> {
  const scanner = new Scanner(text, from, to);
  for (let kind = scanner.next(); kind; kind = scanner.next()) {
    const { start, end } = scanner;
    if (kind === "directive") yield* lexemesOf(text, start + 1, end);
    else if (kind === "comment") {
      const isClosed = text[start + 1] === "*" && end - start >= 4 && text.endsWith("*/", end);
      yield { kind, start, end, inside: { start: start + 2, end: isClosed ? end - 2 : end } };
    } else if (kind === "string") {
      const quote = text.indexOf('"', start);
      const isRaw = quote > start && text[quote - 1] === "R";
      const delimiter = isRaw ? Math.max(1, text.indexOf("(", quote) - quote + 1) : 1;
      const inside = { start: quote + delimiter, end: Math.max(quote + delimiter, end - delimiter) };
      yield { kind: isRaw ? "raw-string" : "string", start: quote, end, inside };
    }
  }
}
