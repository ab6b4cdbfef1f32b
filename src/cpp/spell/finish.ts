/** What every edit needs before it is applied: comments are kept, tokens stay apart, and emptied lines go. */
import type { FileEdit } from "../../engine/changes.js";
import { tokensOf, WORD_CHARACTERS } from "../../text/c-lexer.js";
import { type Edit, editedOffsets } from "../../text/edits.js";
import { indentationAt, lineStartOf, nextLineOf, previousLineOf } from "../../text/lines.js";
import { newlineNear } from "./edits.js";

/** Such as `isVarArg=` in a comment, which goes with its argument. */
const LABEL = /^\/\*\s*(?:\w+\s*=|[A-Za-z]\w*)\s*\*\/$/;
const COMMENT_LINE = /^(?:\/\/|\/\*(?:(?!\*\/).)*\*\/$)/;
const isWord = (character: string | undefined): boolean => WORD_CHARACTERS[character?.charCodeAt(0) ?? 0] === 1;

/** Carries the comments of the replaced text over, and keeps the new text from fusing with its neighbours. */
export function finishEdit(source: string, edit: FileEdit): FileEdit {
  const { start, end } = edit;
  let { text } = edit;
  const previous = () => text.at(-1) ?? source[start - 1] ?? " ";
  const tokens = edit.moves || !source.slice(start, end).includes("/") ? [] : tokensOf(source, start, end);
  const comments = tokens.filter(
    ({ kind, text: written }, index) =>
      kind === "comment" &&
      !(
        LABEL.test(written) &&
        (written.includes("=") || (index + 1 < tokens.length && /^[(,]$/.test(tokens[index - 1]?.text ?? "")))
      ),
  );
  for (const comment of comments) {
    text += (/[\s(]/.test(previous()) ? "" : " ") + comment.text;
    const isAtLineEnd = comment === comments.at(-1) && /^[ \t]*(?:[\r\n]|$)/.test(source.slice(end, end + 80));
    if (comment.text.startsWith("//") && !isAtLineEnd)
      text += newlineNear(source, start) + indentationAt(source, start);
  }
  if (isWord(source[start - 1]) && isWord(text[0]) && (start < end || !isWord(source[start]))) text = ` ${text}`;
  if (isWord(source[end]) && start < end && (isWord(previous()) || text.endsWith("*/"))) text += " ";
  return text === edit.text ? edit : { ...edit, text };
}

/** The edits of the new text that take out what removed statements leave behind. */
export function closeGaps(text: string, edits: readonly Edit[]): Edit[] {
  const inEdited = editedOffsets(edits);
  const gaps: { start: number; end: number; text: string }[] = [];
  const lineAt = (start: number) => text.slice(start, nextLineOf(text, start)).trim();
  for (const edit of edits) {
    if (!(edit as FileEdit).takesLine || edit.text !== "") continue;
    const at = inEdited(edit.end);
    let [start, end] = [lineStartOf(text, at), nextLineOf(text, at)];
    const last = gaps.at(-1);
    // The gap before may have taken this line for a blank one.
    if (last && at < last.end && (start <= last.start || lineStartOf(text, last.start) !== last.start)) continue;
    if (!/^\\?$/.test(lineAt(start)) || (lineAt(start) === "" && lineAt(previousLineOf(text, start)).endsWith("\\"))) {
      const after = /^[ \t]*/.exec(text.slice(at, end))?.[0].length ?? 0;
      const before =
        text.slice(at + after, end).trim() === "" ? (/[ \t]*$/.exec(text.slice(start, at))?.[0].length ?? 0) : 0;
      if (before + after > 0) gaps.push({ start: Math.max(at - before, last?.end ?? 0), end: at + after, text: "" });
      continue;
    }
    if (last && text.slice(last.end, start).trim() === "" && lineStartOf(text, last.start) === last.start)
      start = (gaps.pop() as Edit).start;
    // A comment that stood above nothing but the statement was about it.
    let above = start;
    while (above > (gaps.at(-1)?.end ?? 0) && COMMENT_LINE.test(lineAt(previousLineOf(text, above))))
      above = previousLineOf(text, above);
    const comment = text.slice(above, start);
    if (
      /^(?:$|\}|\/[/*])/.test(lineAt(end)) &&
      /cast|pointer|type|(?<!\/)\*(?!\/)|ptr/i.test(comment) &&
      !/opaquify|NOLINT|TODO|FIXME/.test(comment)
    )
      start = above;
    if (start > 0 && /^#\s*else$/.test(lineAt(previousLineOf(text, start))) && /^#\s*endif\b/.test(lineAt(end)))
      start = previousLineOf(text, start);
    const previous = start > 0 ? lineAt(previousLineOf(text, start)) : "{";
    if (end < text.length && lineAt(end) === "" && /^$|\{$/.test(previous)) end = nextLineOf(text, end);
    else if (previous === "" && lineAt(end).startsWith("}"))
      start = Math.max(previousLineOf(text, start), gaps.at(-1)?.end ?? 0);
    gaps.push({ start, end, text: "" });
  }
  return gaps;
}
