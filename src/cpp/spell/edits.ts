/** Turns expressions and statements into edits of the text that spells them. */
import type { Change, FileEdit } from "../../engine/changes.js";
import { indentationAt, lineEndOf, lineStartOf } from "../../text/lines.js";
import type { Range } from "../../text/ranges.js";
import { type Body, type Expr, type Extent, type Statement, tokenAt } from "../lower/tree.js";
import type { SourceFile } from "../syntax/source-file.js";
import { closeMarks, type Frame, openMarks, writtenAs } from "../syntax/tokens.js";
import { isBranchBody, type Placement } from "./placement.js";

/** Thrown where the text to change is split by a macro or an `#if`. The message is a clause that says which. */
export class Unwritable extends Error {}

const MACRO = "a macro runs through the part to replace";

/** Makes edits in one frame: the text in which a site is written. */
export class Editor {
  readonly file: SourceFile;

  constructor(
    readonly body: Body,
    readonly frame: Frame,
  ) {
    this.file = frame.file;
  }

  startOf(token: number): number {
    const mark = openMarks(tokenAt(this.body, token)).find(({ frame }) => frame === this.frame);
    if (!mark || tokenAt(this.body, token).isPasted) throw new Unwritable(MACRO);
    return mark.offset;
  }

  endOf(token: number): number {
    const mark = closeMarks(tokenAt(this.body, token)).find(({ frame }) => frame === this.frame);
    if (!mark) throw new Unwritable(MACRO);
    return mark.offset;
  }

  /** An expression's range takes in the parentheses around it, if they are in this frame. */
  rangeOf(extent: Extent | Expr, withParentheses = false): Range {
    const around = "parentheses" in extent ? extent.parentheses : 0;
    for (let pairs = withParentheses ? around : 0; pairs >= 0; pairs--) {
      const written = this.writtenRange(extent.first - pairs, extent.last + pairs);
      if (written) return written;
    }
    for (let pairs = 1; pairs <= around; pairs++) {
      const written = this.writtenRange(extent.first - pairs, extent.last + pairs);
      if (written) return written;
    }
    throw new Unwritable(MACRO);
  }

  private writtenRange(first: number, last: number): Range | undefined {
    return writtenAs(tokenAt(this.body, first), tokenAt(this.body, last)).find(({ frame }) => frame === this.frame);
  }

  splice(start: number, end: number, text: string): FileEdit {
    if (this.file.branches.cuts({ start, end })) throw new Unwritable("an #if runs through the part to replace");
    return { path: this.file.path, start, end, text };
  }

  replace(extent: Extent | Expr, text: string): FileEdit {
    const { start, end } = this.rangeOf(extent);
    return this.splice(start, end, text);
  }

  rename(token: number, text: string): FileEdit {
    return this.replace({ first: token, last: token }, text);
  }

  /** Keeps `inner` and replaces the rest of `outer`, so that edits inside `inner` still apply. */
  rewrap(outer: Range, inner: Range, before: string, after: string): FileEdit[] {
    const edits = [
      { ...this.splice(outer.start, inner.start, before), rank: 1 },
      { ...this.splice(inner.end, outer.end, after), rank: -1 },
    ];
    return edits.filter(({ start, end, text }) => start < end || text !== "");
  }

  /** The line break and indentation before an offset, if it begins a line. */
  breakBefore(offset: number): string {
    return /[ \t]*\\?(?:\r\n?|\n)[ \t]*$/.exec(this.file.text.slice(Math.max(0, offset - 200), offset))?.[0] ?? "";
  }

  /** Adds an argument before another. Where arguments stand one to a line, so does the new one. */
  insertArgument(args: readonly Expr[], next: Expr, text: string): FileEdit {
    const { start } = this.rangeOf(next, true);
    const gaps = this.frame.expansion
      ? []
      : args.slice(1).map((each) => this.breakBefore(tokenAt(this.body, each.first - each.parentheses).anchor));
    const gap = gaps.length > 0 && gaps.every(Boolean) ? gaps[0]?.replace(/^[ \t]+/, "") : " ";
    // A label such as `/*Ptr=*/` stays with its argument.
    const label = /\/\*\s*\w+\s*=?\s*\*\/\s*$/.exec(this.file.text.slice(Math.max(0, start - 80), start))?.[0] ?? "";
    return this.splice(start - label.length, start - label.length, `${text},${gap}`);
  }

  /** Takes a statement out, and leaves empty braces where one has to stand. */
  remove(statement: Statement): FileEdit {
    const { start, end } = this.rangeOf(statement);
    const isInList = statement.parent?.kind === "block";
    return { ...this.splice(start, end, isInList ? "" : "{}"), takesLine: true };
  }
}

/** The editor for the text in which a token is written. */
export const editorAt = (body: Body, token: number): Editor => new Editor(body, tokenAt(body, token).frame);

export function newlineNear(text: string, offset: number): string {
  return (
    /\r\n?|\n/.exec(text.slice(lineEndOf(text, offset), lineEndOf(text, offset) + 2))?.[0] ??
    /\r\n?|\n/.exec(text)?.[0] ??
    "\n"
  );
}

/** The end of a statement's line, if only a comment follows it there. */
export function restOfLine(text: string, end: number): number | undefined {
  const lineEnd = lineEndOf(text, end);
  return /^[ \t]*(?:\/\/.*|\/\*(?:(?!\*\/).)*\*\/[ \t]*)?$/.test(text.slice(end, lineEnd)) ? lineEnd : undefined;
}

/** Whether most branches of a file open their block on a line of its own. */
function breaksBeforeBraces(text: string): boolean {
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  return (
    count(/^([ \t]+)(?:if|else|for|while)\b.*(?:\r\n?|\n)\1\{/gm) >
    count(/^[ \t]+(?:\} *)?(?:if|else|for|while)\b.*\{[ \t]*$/gm)
  );
}

const breaksBeforeElse = (text: string): boolean =>
  (text.match(/\}[ \t]*[\r\n]\s*else\b/g)?.length ?? 0) > (text.match(/\} *else\b/g)?.length ?? 0);

/** A new statement beside another. One that was a branch by itself needs the change that gives it braces. */
export function insertStatement(
  body: Body,
  { statement, start, end, isAfter }: Placement,
  code: string,
  rank = 0,
): { edit: FileEdit; braces: Omit<Change, "rule"> | undefined } {
  const { text, path } = body.item.file;
  const isAlone = text.slice(lineStartOf(text, start), start).trim() === "";
  const gap = isAlone ? newlineNear(text, start) + indentationAt(text, start) : " ";
  const close = isAlone ? (restOfLine(text, end) ?? end) : end;
  // A suppression comment above the statement goes on covering it.
  const above = isAlone ? lineStartOf(text, Math.max(0, lineStartOf(text, start) - gap.search(/[ \t]|$/))) : start;
  const comment = /^[ \t]*(?=\/[/*].*(?:opaquify-ignore-next-line|NOLINTNEXTLINE))/.exec(text.slice(above, start))?.[0];
  const open = comment === undefined ? start : above + comment.length;
  const edit = isAfter
    ? { path, start: close, end: close, text: gap + code, rank }
    : { path, start: open, end: open, text: code + gap, rank: rank - 10 };
  if (!isBranchBody(statement) || statement.kind === "block") return { edit, braces: undefined };
  const head = closeMarks(tokenAt(body, statement.first - 1)).at(-1)?.offset ?? start;
  const outer = indentationAt(text, tokenAt(body, (statement.parent as Statement).first).anchor);
  const ownLine = isAlone && breaksBeforeBraces(text) ? restOfLine(text, head) : undefined;
  const opening = ownLine === undefined ? " {" : `${newlineNear(text, start)}${outer}{`;
  const beforeElse =
    isAlone && ownLine === undefined && close === end && !breaksBeforeElse(text)
      ? (/^\s+(?=else\b)/.exec(text.slice(end, end + 200))?.[0] ?? "")
      : "";
  const closing = isAlone ? `${newlineNear(text, start)}${outer}}${beforeElse && " "}` : " }";
  const edits = [
    { path, start: ownLine ?? head, end: ownLine ?? head, text: opening, rank: -20 },
    { path, start: close, end: close, text: closing, rank: 20 },
    ...(beforeElse ? [{ path, start: close, end: close + beforeElse.length, text: "" }] : []),
  ];
  return { edit, braces: { id: `braces ${start} ${path}`, path, offset: start, message: "", edits } };
}
