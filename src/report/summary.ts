import { OPAQUE_BY_DEFAULT } from "../engine/options.js";
import { printable } from "./escape.js";
import { counted, grouped, paint, type Style, wrapped } from "./style.js";
import { STATUSES, type StatusCounts, type Tally } from "./tally.js";

interface Circumstances {
  readonly wrote: boolean;
  /** Where the printed diff applies, if that is not the working directory. */
  readonly diffDirectory?: string;
  /** Where to start on the manual findings, as a sentence. */
  readonly advice?: string;
}

const CELL = 11;
const NARROW_CELL = 7;
const MANY_MANUAL = 20;
const BUSIEST_DIRECTORIES = 5;

function ruleTable({ byRule, summary }: Tally, style: Style): string[] {
  if (byRule.size === 0) return [];
  const width = Math.max(...[...byRule.keys(), "total"].map((rule) => rule.length));
  const cellWidth = style.isTerminal
    ? Math.max(NARROW_CELL, Math.min(CELL, Math.floor((style.columns - width) / STATUSES.length)))
    : CELL;
  const row = (label: string, cells: readonly string[]) =>
    label.padEnd(width) + cells.map((cell) => ` ${cell}`.padStart(cellWidth)).join("");
  const cellsOf = (counts: StatusCounts) =>
    STATUSES.map((status) => (counts[status] > 0 ? grouped(counts[status]) : "-"));
  const rules = [...byRule].sort(([a], [b]) => (a < b ? -1 : 1));
  return [
    paint(style, "bold", row("rule", STATUSES)),
    ...rules.map(([rule, counts]) => row(rule, cellsOf(counts))),
    ...(rules.length > 1 ? [paint(style, "bold", row("total", cellsOf(summary)))] : []),
  ];
}

function busiestDirectories({ manualByDirectory, summary }: Tally, style: Style): string[] {
  if (summary.manual < MANY_MANUAL || manualByDirectory.size < 2) return [];
  const busiest = [...manualByDirectory].sort(([, a], [, b]) => b - a).slice(0, BUSIEST_DIRECTORIES);
  const rows = busiest.map(([directory, count]) => `${grouped(count).padStart(7)}  ${printable(directory)}`);
  return [paint(style, "bold", "Most manual work:"), ...rows];
}

function outcome({ summary, errors, skipped }: Tally, { wrote }: Circumstances): string {
  const changes = `${counted(summary.changed, "file")} ${wrote ? "changed" : "would change"}`;
  const parts = [
    `Checked ${counted(summary.files, "file")}: ${summary.changed > 0 ? changes : "no changes"}`,
    skipped.length > 0 && `${grouped(skipped.length)} skipped`,
    errors.length > 0 && counted(errors.length, "error"),
  ];
  return `${parts.filter(Boolean).join(", ")}.`;
}

function nextSteps({ summary, hints, conflicts }: Tally, { wrote, diffDirectory, advice }: Circumstances): string[] {
  const isPending = summary.changed > 0 && !wrote;
  const steps = [
    isPending && "Run again with --write to apply the edits.",
    isPending && diffDirectory && `The diff's paths are relative to ${printable(diffDirectory)}: apply it there.`,
    summary.manual > 0 &&
      `Settle ${counted(summary.manual, "manual finding")} by hand, then run again. --explain RULE says more.`,
    advice,
    conflicts > 0 && `Resolve the conflicts in ${counted(conflicts, "file")}, then run again.`,
    summary.errors > 0 && "A file with an error is left as it was.",
    hints.assumable > 0 && `--assume-same-address-space would drop ${counted(hints.assumable, "more cast")}.`,
    hints.deferred > 0 &&
      `Left for a second run with a newer --min-llvm: ${counted(hints.deferred, "site")}. ` +
        `Pointer types, casts and all IR wait for --min-llvm ${OPAQUE_BY_DEFAULT} or later.`,
  ].filter((step) => typeof step === "string");
  if (steps.length > 0) return steps;
  if (summary.files === 0) return ["No C, C++, IR or other source was found to migrate."];
  const finding = summary.changed > 0 ? "Nothing else was found" : "Nothing was found";
  const next = summary.note > 0 ? `Read the ${summary.note > 1 ? "notes" : "note"}, then build` : "Next, build";
  return [`${finding} that must change. ${next} and run your tests.`];
}

export function summaryOf(tally: Tally, circumstances: Circumstances, style: Style): string {
  const prose = [outcome(tally, circumstances), ...tally.remarks.map(printable), ...nextSteps(tally, circumstances)];
  const lines = style.isTerminal ? prose.map((line) => wrapped(line, style.columns)) : prose;
  const blocks = [ruleTable(tally, style), busiestDirectories(tally, style), lines].filter((block) => block.length > 0);
  return `${blocks.length > 1 ? "\n" : ""}${blocks.map((block) => block.join("\n")).join("\n\n")}\n`;
}
