import { FILE_HEADERS_ONLY, formatPatch, type StructuredPatchHunk } from "diff";
import type { Edit } from "../engine/edits.js";

const CONTEXT = 3;
// One hunk of a huge file may be longer than a string can be, so it is given out this many lines at a time.
const PIECE = 4096;
const NO_NEWLINE = "\\ No newline at end of file";

/** Whole lines `[start, end)` of the old text, and what takes their place. */
type Change = Edit;

function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

function lineEnd(text: string, offset: number): number {
  return text.indexOf("\n", offset) + 1 || text.length;
}

/** Leaves out the lines that a change of several lines only repeats. */
function narrowed(text: string, change: Change): Change {
  let { start, end } = change;
  let from = 0;
  let to = change.text.length;
  while (start < end && from < to) {
    const line = text.slice(start, lineEnd(text, start));
    if (line !== change.text.slice(from, lineEnd(change.text, from))) break;
    start += line.length;
    from += line.length;
  }
  while (start < end && from < to) {
    const line = text.slice(lineStart(text, end - 1), end);
    if (line !== change.text.slice(lineStart(change.text, to - 1), to)) break;
    end -= line.length;
    to -= line.length;
  }
  return { start, end, text: change.text.slice(from, to) };
}

/** Widens edits to whole lines. Changes of neighbouring lines become one, so that its old lines stand together. */
function changesOf(text: string, edits: readonly Edit[]): Change[] {
  const changes: Change[] = [];
  for (let index = 0; index < edits.length; ) {
    const start = lineStart(text, (edits[index] as Edit).start);
    let end = start;
    let position = start;
    let lines = "";
    do {
      const edit = edits[index++] as Edit;
      lines += text.slice(position, edit.start) + edit.text;
      position = edit.end;
      if (position >= end) end = lineEnd(text, position);
    } while (index < edits.length && ((edits[index] as Edit).start < end || end === text.length));
    const change = narrowed(text, { start, end, text: lines + text.slice(position, end) });
    const last = changes.at(-1);
    if (change.start === change.end && change.text === "") continue;
    if (last?.end !== change.start) changes.push(change);
    else changes[changes.length - 1] = { start: last.start, end: change.end, text: last.text + change.text };
  }
  return changes;
}

/** Adds the lines of `text[start, end)` after a sign, and says how many there were. */
function addLines(lines: string[], sign: string, text: string, start: number, end: number): number {
  let count = 0;
  for (let position = start; position < end; count++) {
    const newline = text.indexOf("\n", position);
    if (newline < 0) lines.push(sign + text.slice(position), NO_NEWLINE);
    else lines.push(sign + text.slice(position, newline));
    position = newline + 1 || end;
  }
  return count;
}

/** Hunks made straight from the edits, which is far quicker than comparing two texts. */
function* hunksOf(text: string, edits: readonly Edit[]): Generator<StructuredPatchHunk> {
  const changes = changesOf(text, edits);
  const before = (offset: number, count: number): number =>
    count === 0 || offset === 0 ? offset : before(lineStart(text, offset - 1), count - 1);
  const after = (offset: number, count: number): number =>
    count === 0 ? offset : after(lineEnd(text, offset), count - 1);
  let position = 0;
  let line = 1;
  let growth = 0;
  for (let index = 0; index < changes.length; ) {
    for (const start = before((changes[index] as Change).start, CONTEXT); position < start; line++) {
      position = lineEnd(text, position);
    }
    const hunk = { oldStart: line, oldLines: 0, newStart: line + growth, newLines: 0, lines: [] as string[] };
    const keepUntil = (end: number) => {
      const count = addLines(hunk.lines, " ", text, position, end);
      hunk.oldLines += count;
      hunk.newLines += count;
      position = end;
    };
    do {
      const change = changes[index++] as Change;
      keepUntil(change.start);
      hunk.oldLines += addLines(hunk.lines, "-", text, change.start, change.end);
      hunk.newLines += addLines(hunk.lines, "+", change.text, 0, change.text.length);
      position = change.end;
    } while (index < changes.length && (changes[index] as Change).start <= after(position, 2 * CONTEXT));
    keepUntil(after(position, CONTEXT));
    line += hunk.oldLines;
    growth += hunk.newLines - hunk.oldLines;
    yield hunk;
  }
}

const UNNAMED = { oldFileName: undefined, newFileName: undefined, oldHeader: undefined, newHeader: undefined };

/** The pieces of a unified diff, one character a byte. */
export function* unifiedDiff(name: string, text: string, edits: readonly Edit[]): Generator<string> {
  const names = { oldFileName: `a/${name}`, newFileName: `b/${name}` };
  const header = formatPatch({ ...UNNAMED, ...names, hunks: [] }, FILE_HEADERS_ONLY);
  // Without git's trailing tab, `patch` ends a name at its first space.
  yield name.includes(" ") ? header.replaceAll("\n", "\t\n") : header;
  for (const { lines, ...range } of hunksOf(text, edits)) {
    yield formatPatch({ ...UNNAMED, hunks: [{ ...range, lines: lines.slice(0, PIECE) }] }, FILE_HEADERS_ONLY);
    for (let from = PIECE; from < lines.length; from += PIECE) yield `${lines.slice(from, from + PIECE).join("\n")}\n`;
  }
}
