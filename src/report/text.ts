import type { Finding, Status } from "../public-types.js";
import { asStored } from "../workspace/content.js";
import type { Problem } from "../workspace/problem.js";
import { unifiedDiff } from "./diff.js";
import { leadingPath, printable, printableLine } from "./escape.js";
import { type FileReport, locatedFindings } from "./file-report.js";
import type { Position } from "./positions.js";
import { type Colour, paint, STATUS_COLOURS, type Style, wrapped } from "./style.js";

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

export function placeOf(path: string, { line, column }: Position): string {
  return `${leadingPath(path)}:${line}:${column}`;
}

export function findingLine(path: string, finding: Finding, style: Style): string {
  const { rule, status, message } = finding;
  const place = paint(style, "bold", `${placeOf(path, finding)}:`);
  return `${place} ${paint(style, STATUS_COLOURS[status], `${status}:`)} ${printable(message)} ${paint(style, "dim", `[${rule}]`)}`;
}

/** One line a finding. */
export function* findingLines(report: FileReport, style: Style, leftOut?: Status): Generator<string> {
  for (const [finding] of locatedFindings(report, leftOut)) yield `${findingLine(report.name, finding, style)}\n`;
}

export function problemLine({ kind, path, message }: Problem, style: Style): string {
  const label = kind === "error" ? paint(style, "red", "error:") : paint(style, "dim", "skipped:");
  const line = `${paint(style, "bold", `${leadingPath(path)}:`)} ${label} ${printable(message)}`;
  return `${style.isTerminal ? wrapped(line, style.columns, "    ") : line}\n`;
}
