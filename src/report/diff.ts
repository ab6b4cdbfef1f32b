import { FILE_HEADERS_ONLY, formatPatch, type StructuredPatchHunk } from "diff";
import type { Edit } from "../engine/edits.js";

const CONTEXT = 3;
const NO_NEWLINE = "\\ No newline at end of file";
const NEWLINE = 10;
// One hunk of a huge file may be longer than a string can be, so a diff is given out about this many lines at a time.
const PIECE = 2048;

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
    if (change.start < change.end || change.text !== "") changes.push(change);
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

function linesAfter(text: string, offset: number, count: number): number {
  let end = offset;
  for (let left = count; left > 0; left--) end = lineEnd(text, end);
  return end;
}

/** Hunks made straight from the edits, which is far quicker than comparing two texts. */
function* hunksOf(text: string, edits: readonly Edit[]): Generator<StructuredPatchHunk> {
  const changes = changesOf(text, edits);
  let position = 0;
  let line = 1;
  let growth = 0;
  for (let index = 0; index < changes.length; ) {
    let start = (changes[index] as Change).start;
    for (let left = CONTEXT; left > 0 && start > 0; left--) start = lineStart(text, start - 1);
    for (; position < start; line++) position = lineEnd(text, position);
    const lines: string[] = [];
    let kept = 0;
    let removed = 0;
    let added = 0;
    do {
      // The old lines of neighbouring changes stand together, before their new ones.
      const first = index++;
      while (changes[index]?.start === (changes[index - 1] as Change).end) index++;
      const { end } = changes[index - 1] as Change;
      start = (changes[first] as Change).start;
      kept += addLines(lines, " ", text, position, start);
      removed += addLines(lines, "-", text, start, end);
      for (let each = first; each < index; each++) {
        const replacement = (changes[each] as Change).text;
        added += addLines(lines, "+", replacement, 0, replacement.length);
      }
      position = end;
    } while (index < changes.length && (changes[index] as Change).start <= linesAfter(text, position, 2 * CONTEXT));
    const end = linesAfter(text, position, CONTEXT);
    kept += addLines(lines, " ", text, position, end);
    yield { oldStart: line, oldLines: kept + removed, newStart: line + growth, newLines: kept + added, lines };
    position = end;
    line += kept + removed;
    growth += added - removed;
  }
}

function format(hunks: StructuredPatchHunk[], oldFileName?: string, newFileName?: string): string {
  return formatPatch(
    { oldFileName, newFileName, oldHeader: undefined, newHeader: undefined, hunks },
    FILE_HEADERS_ONLY,
  );
}

/** The pieces of a unified diff, one character a byte: the header, then whole lines. */
export function* unifiedDiff(name: string, text: string, edits: readonly Edit[]): Generator<string> {
  const header = format([], `a/${name}`, `b/${name}`);
  // Without git's trailing tab, `patch` ends a name at its first space.
  yield name.includes(" ") ? header.replaceAll("\n", "\t\n") : header;
  for (const hunk of hunksOf(text, edits)) {
    const { lines } = hunk;
    yield format([lines.length <= PIECE ? hunk : { ...hunk, lines: lines.slice(0, PIECE) }]);
    for (let from = PIECE; from < lines.length; from += PIECE) yield `${lines.slice(from, from + PIECE).join("\n")}\n`;
  }
}
