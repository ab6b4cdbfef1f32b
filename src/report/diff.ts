import { FILE_HEADERS_ONLY, formatPatch, type StructuredPatchHunk } from "diff";
import type { Edit } from "../text/edits.js";

const CONTEXT = 3;
const NO_NEWLINE = "\n\\ No newline at end of file\n";
const NEWLINE = 10;
// One hunk of a huge file may be longer than a string can be, so a diff is given out about this many bytes at a time.
const PIECE = 2 ** 18;

/** Whole lines `[start, end)` of the old text, and what takes their place. */
type Change = Edit;

// This loop is several times quicker than lastIndexOf, which V8 does not inline.
function lineStart(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && text.charCodeAt(start - 1) !== NEWLINE) start--;
  return start;
}

function lineEnd(text: string, offset: number): number {
  return text.indexOf("\n", offset) + 1 || text.length;
}

/** Leaves out the lines that a change only repeats. */
function narrowed(text: string, change: Change): Change {
  let { start, end } = change;
  let from = 0;
  let to = change.text.length;
  while (start < end && from < to) {
    const length = lineEnd(text, start) - start;
    if (length !== lineEnd(change.text, from) - from || !text.startsWith(change.text.slice(from, from + length), start))
      break;
    start += length;
    from += length;
  }
  // Where each side is down to one line, those two have been compared.
  while (start < end && from < to && (lineEnd(text, start) < end || lineEnd(change.text, from) < to)) {
    const line = text.slice(lineStart(text, end - 1), end);
    if (line !== change.text.slice(lineStart(change.text, to - 1), to)) break;
    end -= line.length;
    to -= line.length;
  }
  return { start, end, text: change.text.slice(from, to) };
}

/** Widens edits to whole lines. */
function* changesOf(text: string, edits: readonly Edit[]): Generator<Change, undefined> {
  for (let index = 0; index < edits.length; ) {
    const start = lineStart(text, (edits[index] as Edit).start);
    let end = start;
    let position = start;
    let lines = "";
    let isOneLine = true;
    do {
      const edit = edits[index++] as Edit;
      lines += text.slice(position, edit.start) + edit.text;
      position = edit.end;
      if (end === start) end = lineEnd(text, edit.start);
      if (position >= end || edit.text.includes("\n")) isOneLine = false;
      if (position >= end) end = lineEnd(text, position);
    } while (index < edits.length && ((edits[index] as Edit).start < end || end === text.length));
    const widened = { start, end, text: lines + text.slice(position, end) };
    const change = isOneLine && widened.text.length !== end - start ? widened : narrowed(text, widened);
    if (change.start < change.end || change.text !== "") yield change;
  }
}

/** The lines of a hunk. Those of a long one are joined as they come, since each small string has its cost in memory. */
class Lines {
  readonly blocks: string[] = [];
  recent = "";

  /** Adds the lines of `text[start, end)` after a sign, and says how many there were. */
  add(sign: string, text: string, start = 0, end = text.length): number {
    let count = 0;
    let { recent } = this;
    for (let position = start; position < end; count++) {
      const next = text.indexOf("\n", position) + 1;
      recent += sign + (next > 0 ? text.slice(position, next) : text.slice(position) + NO_NEWLINE);
      position = next || end;
      if (recent.length < PIECE) continue;
      this.blocks.push(Buffer.from(recent, "latin1").toString("latin1"));
      recent = "";
    }
    this.recent = recent;
    return count;
  }
}

function linesAfter(text: string, offset: number, count: number): number {
  let end = offset;
  for (let left = count; left > 0; left--) end = lineEnd(text, end);
  return end;
}

function format(hunks: StructuredPatchHunk[], oldFileName?: string, newFileName?: string): string {
  const patch = { oldFileName, newFileName, oldHeader: undefined, newHeader: undefined, hunks };
  return formatPatch(patch, FILE_HEADERS_ONLY);
}

/** Hunks made straight from the edits, which is far quicker than comparing two texts. */
function* hunksOf(text: string, edits: readonly Edit[]): Generator<string> {
  const changes = changesOf(text, edits);
  let position = 0;
  let line = 1;
  let growth = 0;
  for (let change = changes.next().value; change; ) {
    let { start } = change;
    for (let left = CONTEXT; left > 0 && start > 0; left--) start = lineStart(text, start - 1);
    for (; position < start; line++) position = lineEnd(text, position);
    const lines = new Lines();
    let kept = 0;
    let removed = 0;
    let added = 0;
    do {
      kept += lines.add(" ", text, position, change.start);
      // The old lines of neighbouring changes stand together, before their new ones.
      const replacements: string[] = [];
      for (position = change.start; change?.start === position; change = changes.next().value) {
        removed += lines.add("-", text, position, change.end);
        replacements.push(change.text);
        position = change.end;
      }
      for (const replacement of replacements) added += lines.add("+", replacement);
    } while (change && change.start <= linesAfter(text, position, 2 * CONTEXT));
    const end = linesAfter(text, position, CONTEXT);
    kept += lines.add(" ", text, position, end);

    const { blocks, recent } = lines;
    const [oldLines, newLines] = [kept + removed, kept + added];
    yield format([{ oldStart: line, oldLines, newStart: line + growth, newLines, lines: [] }]);
    for (const block of blocks) yield block;
    if (recent) yield recent;
    position = end;
    line += oldLines;
    growth += newLines - oldLines;
  }
}

/** The pieces of a unified diff, one character a byte: the header, then whole lines. */
export function* unifiedDiff(name: string, text: string, edits: readonly Edit[]): Generator<string> {
  const header = format([], `a/${name}`, `b/${name}`);
  // Without git's trailing tab, `patch` ends a name at its first space.
  yield name.includes(" ") ? header.replaceAll("\n", "\t\n") : header;
  yield* hunksOf(text, edits);
}
