/** Decides whether a statement is wrapped anew, and which of its author's breaks stay. */

import { lineEndOf, lineStartOf } from "../../text/lines.js";
import { bestBreaks } from "./breaks.js";
import { advance, hasLineBreak } from "./columns.js";
import type { Draft } from "./draft.js";
import { type FileStyle, SLIP } from "./file-style.js";
import type { Revision } from "./revision.js";
import { ASSIGNMENT, type Chain, COMMA, chainsIn, isCloser, isOpener, type Span, shapeOf } from "./shape.js";
import { CONTROL_WORD } from "./statements.js";

/** A longer statement is a table, whose rows stay. */
const MOST_LINES = 12;
/** In a file with no width, lines are joined up to this one, or as far as the statement reached before. */
const MODEST_WIDTH = 80;
const BACKSLASH = " \\".length;

const inkOf = (text: string): number => text.replace(/[\s\\]+/g, "").length;
const withoutBackslash = (line: string): string => line.replace(/\\\s*$/, "").trimEnd();

export class Rewrapper {
  private readonly last: number;
  /** The width of the widest line of the statement before its edits. */
  private readonly oldWidth: number;
  /** How many of its lines were too wide then. */
  private readonly oldWideLines: number;
  private readonly hasShrunk: boolean;
  /** What follows the statement on its line. */
  private rest: string;

  constructor(
    private readonly draft: Draft,
    private readonly revision: Revision,
    private readonly style: FileStyle,
  ) {
    const { text, original, inOriginal } = revision;
    const { start, end } = draft.statement;
    const [oldStart, oldLast] = [inOriginal(start), inOriginal(end - 1)];
    const oldLines =
      oldStart < oldLast ? original.slice(lineStartOf(original, oldStart), lineEndOf(original, oldLast)) : "";
    this.last = draft.tokens.length - 1;
    const oldWidths = oldLines.split(/[\r\n]+/).map((line) => this.widthOf(withoutBackslash(line)));
    this.oldWidth = Math.max(...oldWidths);
    this.oldWideLines = oldWidths.filter((width) => width > style.width).length;
    this.hasShrunk = inkOf(text.slice(start, end)) < inkOf(original.slice(oldStart, oldLast + 1));
    this.rest = withoutBackslash(text.slice(end, lineEndOf(text, end)));
  }

  private widthOf(piece: string): number {
    return advance(0, piece, this.style.tabWidth);
  }

  /** The width that the lines are to keep to. */
  private get limit(): number {
    return this.style.width - (this.draft.statement.macro ? BACKSLASH : 0);
  }

  /** The width of what follows a token on its line and stays there. Another statement looks after itself. */
  private tailAfter(index: number): number {
    return index === this.last && /^\s*(?:\/[/*]|\}[\s,;)]*$)/.test(this.rest) ? this.widthOf(this.rest) : 0;
  }

  private lines(): Span[] {
    const starts = [...this.draft.tokens.keys()].filter((index) => index === 0 || this.draft.startsLine(index));
    return starts.map((first, index) => ({ first, last: (starts[index + 1] ?? this.last + 1) - 1 }));
  }

  private wideLines(slack = 0): Span[] {
    const columns = this.draft.columns();
    const { end, macro } = this.draft.statement;
    return this.lines().filter(({ last }) => {
      const width = (columns[last] as number) + this.widthOf(this.draft.at(last).text) + this.tailAfter(last);
      // The last line of a macro has no backslash.
      return width - slack > (last === this.last && end === macro?.end ? this.style.width : this.limit);
    });
  }

  /** Whether no comment, directive, block or literal has a say in where its lines end. */
  private isFluid(): boolean {
    const { draft } = this;
    let depth = 0;
    for (const [index, token] of draft.tokens.entries()) {
      if (token.kind === "directive" || hasLineBreak(token.text)) return false;
      if (isOpener(token) && index < this.last) depth++;
      if (isCloser(token) && --depth < 0) return false;
      if (index === 0 || !draft.startsLine(index)) continue;
      const before = draft.at(index - 1);
      const isSplitLiteral = before.kind === "string" && token.kind !== "punctuator";
      if (before.kind === "comment" || isSplitLiteral || token.text === "}") return false;
    }
    return depth === 0 && this.lines().length <= MOST_LINES;
  }

  /** Whether a line has come to hang from a new bracket, so that its indent no longer means anything. */
  private hasStrayLine(): boolean {
    const { draft, revision } = this;
    return this.lines().some(({ first }) => {
      const before = draft.tokens[first - 1];
      return before && isOpener(before) && revision.hasNewText(before.start, before.end);
    });
  }

  /** Whether a new argument came with a line of its own, in a file whose arguments share theirs. */
  private hasNewBreak(): boolean {
    const { draft, revision, style } = this;
    const isNew = ({ first }: Span) => first > 0 && revision.hasNewText(draft.at(first - 1).end, draft.at(first).start);
    const isFree = (line: Span) => isNew(line) || isOpener(draft.at(line.first - 1)) || !this.isDeliberate(line.first);
    const lines = this.lines();
    return style.packs && lines.some(isNew) && lines.slice(1).every(isFree);
  }

  /** Whether the author broke the line before this token although the next line had room on it. */
  private isDeliberate(index: number): boolean {
    const { original, inOriginal } = this.revision;
    const start = inOriginal(this.draft.at(index).start);
    const end = lineEndOf(original, inOriginal(this.draft.at(index - 1).end - 1));
    const lines = [
      original.slice(lineStartOf(original, end), end),
      original.slice(lineStartOf(original, start), lineEndOf(original, start)).trimStart(),
    ];
    const joined = lines.map(withoutBackslash).join(" ");
    // What takes several lines needs one to start on.
    return this.widthOf(joined) <= this.limit && !joined.endsWith("(");
  }

  /** The breaks of a chain that show its structure: at operators, or one argument a line. */
  private pinsOf({ precedence, operands }: Chain): number[] {
    const { draft, revision } = this;
    const starts = operands.slice(1).map(({ first }) => first);
    const isChosen = (index: number) => draft.startsLine(index) && this.isDeliberate(index);
    if (precedence === ASSIGNMENT) return [];
    if (precedence !== COMMA) return starts.flatMap((index) => [index, index - 1].find(isChosen) ?? []);
    const broken = starts.filter((index) => draft.startsLine(index));
    const isNew = (index: number) => revision.hasNewText(draft.at(index - 1).start, draft.at(index).start + 1);
    const authored = broken.filter((index) => !revision.hasNewText(draft.at(index - 1).end, draft.at(index).start));
    const isStacked = authored.length > 1 && starts.every((index) => broken.includes(index) || isNew(index));
    return isStacked && authored.some(isChosen) ? starts : [];
  }

  /** The statement's own, if its author began its second line after `=` or `(`. */
  private continuationIndent(): number {
    const { draft, style } = this;
    const first = this.lines()[1]?.first ?? 0;
    const step = (draft.columns()[first] as number) - this.widthOf(draft.base);
    const hangs = first > 0 && /^[=(]$/.test(draft.at(first - 1).text) && !this.hasStrayLine();
    return hangs && (step === 2 || step === 4) && !CONTROL_WORD.test(draft.at(0).text)
      ? step
      : style.continuationIndent;
  }

  /** Lays out a span anew, if that takes no more than so many lines. */
  private wrap({ first, last }: Span, width: number, mostLines = Infinity): void {
    const { draft } = this;
    const starts: number[] = [];
    const ends: number[] = [];
    for (let index = first; index <= last; index++) {
      const start = index === first ? 0 : (ends[index - 1] as number) + draft.flatGap(index).length;
      starts[index] = start;
      ends[index] = start + this.widthOf(draft.at(index).text);
    }
    let end = last;
    while (end > first && (draft.at(end).kind === "comment" || /^[;{,]$/.test(draft.at(end).text))) end--;
    const shape = shapeOf(draft.tokens, { first, last: end });
    const pinned = [...chainsIn(shape)].flatMap((chain) => this.pinsOf(chain));
    const column = draft.columns()[first] as number;
    const base = draft.startsLine(first) ? column : this.widthOf(draft.base);
    const tail = (ends[last] as number) - (ends[end] as number) + this.tailAfter(last);
    const slot = { column, base, tail, depth: 1, isOperand: first === 0 };
    const breaks = bestBreaks(shape, { starts, ends, pinned }, slot, {
      ...this.style,
      width,
      continuationIndent: this.continuationIndent(),
    });
    if (!breaks || breaks.length >= mostLines) return;
    const columns = new Map(breaks);
    for (let index = first + 1; index <= last; index++) {
      const own = columns.get(index);
      if (own === undefined) draft.setGap(index, draft.flatGap(index));
      else draft.breakBefore(index, own);
    }
  }

  /**
   * Gives a line of its own to a body that shares one with its `if`, its `{` or its `#define`.
   * Says whether a `}` after it then needs one too.
   */
  private leaveHead(): boolean {
    const { draft, revision, style } = this;
    const { start } = draft.statement;
    const head = revision.text.slice(lineStartOf(revision.text, start), start).trim();
    const isBraced = head.endsWith("{");
    const isAlone = isBraced ? /^\s*\}/.test(this.rest) : /^\s*(?:\/[/*]|$)/.test(this.rest);
    if (head === "" || /[;}]$|\*\/$/.test(head) || !isAlone || this.lines().length > 1) return false;
    draft.breakBefore(0, this.widthOf(draft.base) + style.blockIndent);
    if (isBraced) this.rest = "";
    return isBraced;
  }

  /** Says whether the `}` that follows the statement has to move to the next line. */
  rewrap(): boolean {
    const hadSlipped = this.oldWidth <= this.style.width + SLIP;
    const isTooWide =
      this.wideLines().length > this.oldWideLines || (hadSlipped && this.wideLines(SLIP + BACKSLASH).length > 0);
    if (!isTooWide) {
      const lines = this.lines().length;
      const hasComment = this.draft.tokens.some(({ kind }) => kind === "comment");
      const width = this.limit < Infinity ? this.limit : Math.max(MODEST_WIDTH, this.oldWidth);
      const mayJoin = (this.hasShrunk || this.hasNewBreak()) && !hasComment;
      const mostLines = this.hasStrayLine() ? lines : mayJoin ? lines - 1 : 0;
      if (mostLines > 0 && this.isFluid()) this.wrap({ first: 0, last: this.last }, width, mostLines);
      return false;
    }
    const movesBrace = this.leaveHead();
    if (this.isFluid()) this.wrap({ first: 0, last: this.last }, this.limit);
    else for (const line of this.wideLines().filter((each) => this.isPlain(each))) this.wrap(line, this.limit);
    return movesBrace;
  }

  private isPlain({ first, last }: Span): boolean {
    return !this.draft.tokens
      .slice(first, last + 1)
      .some(({ kind, text }) => kind === "directive" || hasLineBreak(text));
  }
}
