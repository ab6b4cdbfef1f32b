import type { Edit } from "../../text/edits.js";
import { countLeading, type Range } from "../../text/ranges.js";
import type { Directive } from "../filecheck/directives.js";
import { checkedPointerEndingAt } from "../filecheck/wildcards.js";
import { isNameCode, type Token } from "./lexer.js";
import { type Span, tokenAt } from "./tokens.js";
import { type Pointer, pointerEndingAt } from "./types.js";

/** Where IR stands: in a module, in a check line, or `commented` out. */
type Setting = "code" | "check" | "commented";

export interface StatementParts {
  readonly text: string;
  readonly setting: Setting;
  readonly tokens: readonly Token[];
  readonly comments?: readonly Range[];
  readonly directive?: Directive;
  /** Tells a pointer type from a look-alike, where the text may be something other than IR. */
  readonly isPointer?: (pointer: Pointer) => boolean;
}

/** A statement of IR, or part of one, lexed once for all rules. */
export class Statement {
  readonly setting: Setting;
  readonly tokens: readonly Token[];
  readonly directive: Directive | undefined;
  /** In order. */
  readonly pointers: readonly Pointer[];
  /** The stars that end no type. */
  readonly strayStars: number[] = [];
  private readonly text: string;
  readonly comments: readonly Range[];

  constructor({ text, setting, tokens, comments = [], directive, isPointer }: StatementParts) {
    this.text = text;
    this.setting = setting;
    this.tokens = tokens;
    this.comments = comments;
    this.directive = directive;
    const read = setting === "check" ? checkedPointerEndingAt : pointerEndingAt;
    const pointers: Pointer[] = [];
    for (let i = tokens.length - 1; i >= 0; i--) {
      if ((tokens[i] as Token).text !== "*") continue;
      const pointer = read(tokens, i);
      if (!pointer) this.strayStars.push(i);
      else if (!isPointer || isPointer(pointer)) pointers.push(pointer);
      if (pointer) i = pointer.first;
      else while (this.at(i - 1).text === "*") i--;
    }
    this.pointers = pointers.reverse();
  }

  at(index: number): Token {
    return tokenAt(this.tokens, index);
  }

  /** The source text of the tokens. */
  slice({ first, last }: Span): string {
    return this.text.slice(this.at(first).start, this.at(last).end);
  }

  /** The pointer type that starts at the token, if it is not inside another. */
  pointerAt(first: number): Pointer | undefined {
    const { pointers } = this;
    const pointer = pointers[countLeading(pointers.length, (i) => (pointers[i] as Pointer).first < first)];
    return pointer?.first === first ? pointer : undefined;
  }

  /** The span on one line, with its pointers opaque. */
  opaqueText({ first, last }: Span): string {
    const parts: string[] = [];
    for (let i = last; i >= first; i--) {
      const pointer = this.at(i).text === "*" ? pointerEndingAt(this.tokens, i) : undefined;
      parts.push(pointer ? pointer.spelling : this.slice({ first: i, last: i }));
      if (pointer) i = pointer.first;
      if (i > first && this.at(i - 1).end < this.at(i).start) parts.push(" ");
    }
    return parts.reverse().join("");
  }

  /** Replaces tokens with text that does not fuse with its neighbours. Comments between them survive. */
  replace(span: Span, replacement: string): Edit[] {
    const { start } = this.at(span.first);
    const { end } = this.at(span.last);
    const before = this.at(span.first - 1);
    const after = this.at(span.last + 1);
    let text = replacement;
    const followsName = before.end === start && isNameCode(this.text.charCodeAt(start - 1));
    if (followsName && text && isNameCode(text.charCodeAt(0))) text = ` ${text}`;
    if (text && after.start === end && after.kind !== "punctuation" && !after.text.startsWith("{{")) text += " ";
    return this.replaceRange(start, end, text);
  }

  replaceRange(start: number, end: number, text: string): Edit[] {
    const edits: Edit[] = [];
    let from = start;
    const { comments } = this;
    for (let i = countLeading(comments.length, (k) => (comments[k] as Range).start < start); i < comments.length; i++) {
      const comment = comments[i] as Range;
      if (comment.end > end) break;
      edits.push({ start: from, end: comment.start, text: from === start && text ? `${text} ` : "" });
      from = comment.end + 1;
      while (this.text[from] === " " || this.text[from] === "\t") from++;
    }
    edits.push({ start: from, end, text: from === start ? text : "" });
    return edits;
  }

  /** Puts a word after the token at `index`. */
  insertAttribute(index: number, attribute: string): Edit {
    const next = this.at(index + 1);
    const isTouching = next.start === this.at(index).end && next.kind !== "punctuation" && !next.text.startsWith("{{");
    // The respelled type brings a space of its own there.
    return this.insertAfter(index, isTouching ? `${attribute} ` : ` ${attribute}`);
  }

  insertAfter(index: number, text: string): Edit {
    const { end } = this.at(index);
    return { start: end, end, text };
  }
}
