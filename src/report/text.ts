import type { Status } from "../engine/finding.js";
import { asStored, type Content } from "../workspace/content.js";
import type { Problem } from "../workspace/problem.js";
import { unifiedDiff } from "./diff.js";
import { printable, printableLine } from "./escape.js";
import { type FileReport, locatedFindings } from "./file-report.js";
import { type Colour, paint, STATUS_COLOURS, type Style } from "./style.js";

/** The diff of the file's own bytes, one character a byte. */
export function exactDiff({ diffName, content, migration }: FileReport): Iterable<string> {
  const { text, edits } = asStored(content, migration.edits);
  return edits.length > 0 ? unifiedDiff(diffName, text, edits) : [];
}

/** The diff in Unicode. */
export function* readableDiff({ diffName, content, migration: { edits } }: FileReport): Generator<string> {
  if (edits.length > 0) for (const piece of unifiedDiff(diffName, content.text, edits)) yield content.readable(piece);
}

const DIFF_COLOURS: Readonly<Record<string, Colour>> = { "-": "red", "+": "green", "@": "cyan", "\\": "dim" };

export function* terminalDiff(report: FileReport, style: Style): Generator<string> {
  let isHeader = true;
  for (const piece of readableDiff(report)) {
    for (const line of piece.slice(0, -1).split("\n")) {
      const colour = isHeader ? "bold" : DIFF_COLOURS[line.charAt(0)];
      yield `${colour ? paint(style, colour, printableLine(line)) : printableLine(line)}\n`;
    }
    isHeader = false;
  }
}

const WIDE =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/gu;
const REACH = 1000;

function cellsOf(text: string): number {
  return [...text.replace(/\p{Mn}|\p{Cf}/gu, "").replace(WIDE, "  ")].length;
}

/** The source line, cut to the terminal's width, and a caret under the offset. */
function excerpt({ text, readable }: Content, offset: number, line: number, style: Style): string {
  const shown = (piece = "") => printableLine(readable(piece)).replaceAll("\t", "    ");
  const gutter = String(line).padStart(6);
  const room = Math.max(20, style.columns - gutter.length - " | ".length);
  let before = shown(
    text
      .slice(Math.max(0, offset - REACH), offset)
      .split("\n")
      .at(-1),
  );
  let after = shown(text.slice(offset, offset + REACH).split("\n")[0]);
  if (cellsOf(before + after) > room) before = before.trimStart();
  if (cellsOf(before + after) > room && cellsOf(before) > room / 2)
    before = `...${before.slice(3 - Math.floor(room / 2))}`;
  if (cellsOf(before + after) > room) after = `${after.slice(0, Math.max(1, room - cellsOf(before) - 3))}...`;
  const margin = (label: string) => paint(style, "dim", `${label.padStart(gutter.length)} |`);
  return `${margin(gutter)} ${before}${after}\n${margin("")} ${" ".repeat(cellsOf(before))}${paint(style, "yellow", "^")}\n`;
}

/** One line a finding. With `excerpts`, a terminal gets the source of each `manual` one too. */
export function* findingLines(
  report: FileReport,
  style: Style,
  { leftOut, excerpts }: { leftOut?: Status; excerpts?: boolean } = {},
): Generator<string> {
  const name = printable(report.name);
  for (const [{ rule, status, line, column, message }, { offset }] of locatedFindings(report, leftOut)) {
    const place = paint(style, "bold", `${name}:${line}:${column}:`);
    yield `${place} ${paint(style, STATUS_COLOURS[status], `${status}:`)} ${printable(message)} ${paint(style, "dim", `[${rule}]`)}\n`;
    if (excerpts && style.isTerminal && status === "manual") yield excerpt(report.content, offset, line, style);
  }
}

export function problemLine({ kind, path, message }: Problem, style: Style): string {
  const label = kind === "error" ? paint(style, "red", "error:") : paint(style, "dim", "skipped:");
  return `${paint(style, "bold", `${printable(path)}:`)} ${label} ${printable(message)}\n`;
}
