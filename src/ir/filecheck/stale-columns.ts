/** In a test of a parse error, the columns that checks expect and that respelled types shift. */
import { type Edit, growthOf } from "../../text/edits.js";
import { groupBy } from "../../text/groups.js";
import { lastAtOrBefore } from "../../text/ranges.js";
import type { IrFile } from "../file.js";
import { lineStartsOf } from "../syntax/lines.js";
import { whyUnreadable } from "../syntax/malformed.js";
import type { Statement } from "../syntax/statement.js";

export function respellingsOf(statement: Statement, file: IrFile): Edit[] {
  const readable = statement.pointers.filter((pointer) => !whyUnreadable(statement, pointer, file));
  return readable.flatMap((pointer) => statement.replace(pointer, pointer.spelling));
}

interface MovedColumn {
  /** Of the column's number in the check. */
  readonly offset: number;
  readonly from: number;
  readonly to: number;
}

const POSITION = /(?:(\d+)|\[\[#?@LINE\s*([+-]\s*\d+)?\]\]|\}\}|\]\]):(\d+):/;

/** `edits` are in order. */
export function movedColumns(file: IrFile, edits: readonly Edit[]): MovedColumn[] {
  if (edits.length === 0) return [];
  const { text } = file;
  const lineStarts = lineStartsOf(text);
  const lineAt = (offset: number) => lastAtOrBefore(lineStarts, offset);
  const editsByLine = groupBy(edits, ({ start }) => lineAt(start));
  const editedLines = [...editsByLine.keys()];

  return file.directives.flatMap(({ start, end }) => {
    const match = POSITION.exec(text.slice(start, end));
    if (!match) return [];
    const [whole, absolute, relative = "0", column = ""] = match;
    const own = lineAt(start);
    // Where a pattern hides the line, the nearest one after the check is the likeliest.
    const guessed = editedLines[lastAtOrBefore(editedLines, own - 1) + 1] ?? editedLines.at(-1) ?? own;
    const counted = whole.includes("@LINE") ? own + Number(relative.replace(/\s/g, "")) : guessed;
    const line = absolute ? Number(absolute) - 1 : counted;
    const from = Number(column);
    const place = (lineStarts[line] ?? 0) + from - 1;
    const before = (editsByLine.get(line) ?? []).filter((edit) => edit.end <= place);
    const to = before.reduce((sum, edit) => sum + growthOf(edit), from);
    return to === from ? [] : [{ offset: start + match.index + whole.length - column.length - 1, from, to }];
  });
}
