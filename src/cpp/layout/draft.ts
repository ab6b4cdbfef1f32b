import { type Token, tokensOf } from "../../text/c-lexer.js";
import type { Edit } from "../../text/edits.js";
import { indentationAt } from "../../text/lines.js";
import { advance, columnAt, hasLineBreak } from "./columns.js";
import { blanksTo, type FileStyle } from "./file-style.js";
import { isCloser, isMember, isOpener } from "./shape.js";
import type { Statement } from "./statements.js";

const SPACED_WORD = /^(?:if|for|while|switch|constexpr|return|case|throw|else|do)$/;

/** The white space of one statement, while it is being changed. A gap has the index of the token after it. */
export class Draft {
  readonly tokens: readonly Token[];
  /** The blanks that start the statement's first line. */
  readonly base: string;
  private readonly gaps: string[];
  private readonly gapStart: number;

  constructor(
    private readonly text: string,
    readonly statement: Statement,
    private readonly style: FileStyle,
  ) {
    this.tokens = tokensOf(text, statement.start, statement.end);
    this.base = indentationAt(text, statement.start);
    let gapStart = statement.start;
    while (text[gapStart - 1] === " " || text[gapStart - 1] === "\t") gapStart--;
    this.gapStart = gapStart;
    this.gaps = this.tokens.map(({ start }, index) => text.slice(this.startOfGap(index), start));
  }

  private startOfGap(index: number): number {
    return this.tokens[index - 1]?.end ?? this.gapStart;
  }

  at(index: number): Token {
    return this.tokens[index] as Token;
  }

  gap(index: number): string {
    return this.gaps[index] as string;
  }

  setGap(index: number, blanks: string): void {
    this.gaps[index] = blanks;
  }

  startsLine(index: number): boolean {
    return hasLineBreak(this.gap(index));
  }

  /** The gap as it would be without a line break. */
  flatGap(index: number): string {
    if (!this.startsLine(index)) return this.gap(index);
    const [before, token] = [this.at(index - 1), this.at(index)];
    if (before.text === ",") return this.style.afterComma;
    const isAccess =
      (isMember(before) && token.kind === "word") || (isMember(token) && (before.kind === "word" || isCloser(before)));
    const isCall =
      token.text === "(" && before.kind === "word" && !SPACED_WORD.test(before.text) && !this.style.spacesCalls;
    const isTight = isOpener(before) || isCloser(token) || isAccess || isCall;
    return isTight || before.text === "::" || token.text === "," || token.text === ";" ? "" : " ";
  }

  /** A line break that suits this statement, and the blanks up to a column. */
  lineBreak(column: number): string {
    return (this.statement.macro ? " \\" : "") + this.style.newline + blanksTo(column, this.base, this.style);
  }

  /** Makes a token start a line. A break that is there stays as it is, but for the blanks after it. */
  breakBefore(index: number, column: number): void {
    const gap = this.gap(index);
    const kept = gap.replace(/[ \t]*$/, "");
    if (!this.startsLine(index)) this.setGap(index, this.lineBreak(column));
    else if (advance(0, gap.slice(kept.length), this.style.tabWidth) !== column)
      this.setGap(index, kept + blanksTo(column, this.base, this.style));
  }

  /** The column at which each token starts. */
  columns(): number[] {
    const { tabWidth } = this.style;
    const past = (column: number, piece: string) =>
      hasLineBreak(piece) ? columnAt(piece, piece.length, tabWidth) : advance(column, piece, tabWidth);
    let column = columnAt(this.text, this.gapStart, tabWidth);
    return this.tokens.map((token, index) => {
      const start = past(column, this.gap(index));
      column = past(start, token.text);
      return start;
    });
  }

  edits(): Edit[] {
    return this.tokens
      .map((token, index) => ({ start: this.startOfGap(index), end: token.start, text: this.gap(index) }))
      .filter(({ start, end, text }) => text !== this.text.slice(start, end));
  }
}
