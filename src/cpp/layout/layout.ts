/** Fits edits of C and C++ to the layout of their file. Only white space changes, and only on the lines of an edit's statement. */
import { composeEdits, type Edit, editedOffsets } from "../../text/edits.js";
import { indentationAt, lineEndOf, lineStartOf } from "../../text/lines.js";
import type { Range } from "../../text/ranges.js";
import { alignedBackslashes, backslashColumn } from "./backslashes.js";
import { advance } from "./columns.js";
import { alignedComments } from "./comments.js";
import { Draft } from "./draft.js";
import { type FileStyle, styleOf } from "./file-style.js";
import { realign } from "./realign.js";
import { Revision } from "./revision.js";
import { Rewrapper } from "./rewrap.js";
import { isCloser } from "./shape.js";
import { type Statement, statementsOf } from "./statements.js";

export { columnLimitOf } from "./column-limit.js";

/** A longer statement is generated code, and the search for its breaks would be slow. */
const MOST_TOKENS = 600;
/** A comment that speaks of one line would cover other code once that line is broken or joined. */
const LINE_MARK = /opaquify-ignore(?!-begin|-end|-file)|NOLINT(?!BEGIN|END)/;

function spaceCommas(draft: Draft, revision: Revision, { afterComma }: FileStyle): void {
  for (const [index, token] of draft.tokens.entries()) {
    const comma = draft.tokens[index - 1];
    if (comma?.text !== "," || draft.startsLine(index) || isCloser(token) || token.text.startsWith("//")) continue;
    if (draft.gap(index).length < 2 && revision.hasNewText(comma.start, token.start + 1))
      draft.setGap(index, afterComma);
  }
}

function tightenEquals(draft: Draft, revision: Revision): void {
  for (const [index, { text, start, end }] of draft.tokens.entries()) {
    const isBetweenWords = [index - 1, index + 1].every((each) => draft.tokens[each]?.kind === "word");
    if (text !== "=" || !isBetweenWords || !revision.hasNewText(start, end)) continue;
    for (const gap of [index, index + 1]) if (!draft.startsLine(gap)) draft.setGap(gap, "");
  }
}

function hasLineMark(text: string, { start, end }: Range): boolean {
  const lineAbove = lineStartOf(text, Math.max(0, lineStartOf(text, start) - "\r\n".length));
  return LINE_MARK.test(text.slice(lineAbove, lineEndOf(text, end)));
}

function layOutStatement(statement: Statement, revision: Revision, style: FileStyle): Edit[] {
  const { text } = revision;
  const draft = new Draft(text, statement, style);
  spaceCommas(draft, revision, style);
  if (style.aroundEquals === "") tightenEquals(draft, revision);
  if (draft.tokens.length > MOST_TOKENS) return draft.edits();
  realign(draft, revision, style);
  const movesBrace = !hasLineMark(text, statement) && new Rewrapper(draft, revision, style).rewrap();
  if (!movesBrace) return draft.edits();
  const { end } = statement;
  const lineBreak = draft.lineBreak(advance(0, indentationAt(text, end), style.tabWidth));
  return [...draft.edits(), { start: end, end: text.indexOf("}", end), text: lineBreak }];
}

/** Those that share a line with an edit. */
function changedStatements(revision: Revision): Statement[] {
  const { text } = revision;
  let line: Range = { start: 0, end: -1 };
  const lineOf = (offset: number) => {
    if (offset < line.start || offset > line.end)
      line = { start: lineStartOf(text, offset), end: lineEndOf(text, offset) };
    return line;
  };
  return statementsOf(text).filter(({ start, end }) => {
    const lines = { start: lineOf(start).start, end: lineOf(end).end };
    // No one lays out a line of this length by hand.
    return line.end - line.start < 2000 && revision.changesAt(lines.start, lines.end).length > 0;
  });
}

/**
 * Gives edits of the original that differ from `edits` only in white space.
 * `columnLimit` is the width that a `.clang-format` sets, 0 for none; without it, the width is inferred.
 */
export function layOut(original: string, edits: readonly Edit[], columnLimit: number | undefined): readonly Edit[] {
  if (edits.length === 0) return edits;
  const style = styleOf(original, columnLimit);
  const revision = new Revision(original, edits);
  const statements = changedStatements(revision);
  const backslashColumns = new Map<Range | undefined, number | undefined>();
  for (const { macro } of statements) {
    if (!macro || backslashColumns.has(macro)) continue;
    const before = { start: revision.inOriginal(macro.start), end: revision.inOriginal(macro.end) };
    backslashColumns.set(macro, backslashColumn(original, before, style.tabWidth));
  }

  const spacing = statements.flatMap((statement) => layOutStatement(statement, revision, style)).sort(byStart);
  const wrapped = composeEdits(edits, revision.text, spacing);
  const hasComment = ({ start, end, macro }: Statement) =>
    !macro && /\/[/*]/.test(revision.text.slice(start, lineEndOf(revision.text, end)));
  const commented = statements.filter(hasComment);
  if (backslashColumns.size + commented.length === 0) return wrapped;

  const result = new Revision(original, wrapped);
  const moved = editedOffsets(spacing);
  const paddings = [...backslashColumns].flatMap(([macro, column]) =>
    macro && column
      ? alignedBackslashes(result, { start: moved(macro.start), end: moved(macro.end) }, column, style.tabWidth)
      : [],
  );
  const comments = commented.flatMap(({ start, end }) =>
    alignedComments(result, { start: moved(start), end: moved(end) }, style.tabWidth),
  );
  return composeEdits(wrapped, result.text, [...paddings, ...comments].sort(byStart));
}

const byStart = (a: Range, b: Range): number => a.start - b.start;
