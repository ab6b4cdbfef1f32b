import type { Edit } from "../../text/edits.js";
import { lastAtOrBefore } from "../../text/ranges.js";
import type { Unit } from "../program/unit.js";
import { type Call, isPostfix } from "../syntax/forms.js";
import type { Range } from "../syntax/mask.js";
import type { Node } from "../syntax/tree.js";

export function replace({ start, end }: Range, text: string): Edit {
  return { start, end, text };
}

export function insert(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

/** Keeps `inner` and replaces the rest of `outer`, so that edits inside `inner` still apply. */
export function rewrap(outer: Range, inner: Range, before: string, after: string): Edit[] {
  const edits = [
    replace({ start: outer.start, end: inner.start }, before),
    replace({ start: inner.end, end: outer.end }, after),
  ];
  return edits.filter(({ start, end, text }) => start < end || text !== "");
}

/** `rewrap`, where `after` begins with a member access that needs the inner expression as a whole. */
export function rewrapAsReceiver(outer: Range, inner: Node, before: string, after: string): Edit[] {
  return isPostfix(inner) ? rewrap(outer, inner, before, after) : rewrap(outer, inner, `${before}(`, `)${after}`);
}

/** Adds an argument before another. Where arguments stand one to a line, so does the new one. */
export function insertArgument(call: Call, next: Node, text: string): Edit {
  const gapBefore = (node: Node) =>
    /\r?\n[ \t]*$/.exec(node.file.text.slice(Math.max(0, node.start - 200), node.start))?.[0];
  const isStacked = call.args.length > 1 && call.args.slice(1).every(gapBefore);
  const gap = isStacked && !call.node.tree.root.type.startsWith("macro") ? gapBefore(call.args[1] as Node) : undefined;
  return insert(next.start, `${text},${gap ?? " "}`);
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

export function indentationAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? "";
}

export function newlineNear(text: string, offset: number): string {
  const next = text.indexOf("\n", offset);
  return text[(next < 0 ? text.lastIndexOf("\n") : next) - 1] === "\r" ? "\r\n" : "\n";
}

const commentStarts = new WeakMap<Unit, number[]>();

export function commentsIn(unit: Unit, { start, end }: Range): readonly Range[] {
  const { comments } = unit.masked;
  const starts = commentStarts.get(unit) ?? comments.map((comment) => comment.start);
  commentStarts.set(unit, starts);
  return comments.slice(lastAtOrBefore(starts, start - 1) + 1, lastAtOrBefore(starts, end - 1) + 1);
}

/** Carries the comments of the replaced text over, and keeps the new text from fusing with its neighbours. */
export function finishEdit(unit: Unit, edit: Edit): Edit {
  const { text: source } = unit;
  const { start, end } = edit;
  let { text } = edit;
  const previous = () => text.at(-1) ?? source[start - 1] ?? " ";
  const comments = commentsIn(unit, edit);
  for (const comment of comments) {
    const written = source.slice(comment.start, comment.end);
    text += (/[\s(]/.test(previous()) ? "" : " ") + written;
    const isAtLineEnd = comment === comments.at(-1) && /^[ \t]*(\r?\n|$)/.test(source.slice(end, end + 80));
    if (written.startsWith("//") && !isAtLineEnd) text += newlineNear(source, start) + indentationAt(source, start);
  }
  const isWord = (character: string | undefined) => /\w/.test(character ?? "");
  if (isWord(source[start - 1]) && isWord(text[0]) && (start < end || !isWord(source[start]))) text = ` ${text}`;
  if (isWord(source[end]) && start < end && (isWord(previous()) || text.endsWith("*/"))) text += " ";
  return { start, end, text };
}

/** The line break and indentation before an argument, if it begins a line. */
export function breakBefore({ file, start }: Node): string {
  return /[ \t]*\\?\r?\n[ \t]*$/.exec(file.text.slice(Math.max(0, start - 200), start))?.[0] ?? "";
}
