/** Compares what FileCheck matched in the two modes, and says what the checks no longer test. */
import type { Check } from "./checks/checks.js";
import { isOfNoOp, isOwedToPointers } from "./checks/walk.js";
import type { Observation } from "./lit/filecheck.js";
import type { Alignment } from "./output/alignment.js";

interface Loss {
  readonly check: Check;
  /** As the end of a sentence. */
  readonly reason: string;
}

/** One call of FileCheck in both modes. */
export interface Call {
  readonly typed: Observation;
  readonly opaque: Observation;
  readonly alignment: Alignment;
}

const LONGEST_QUOTE = 200;

function quoted(line = ""): string {
  const text = line.trim();
  return `\`${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text}\``;
}

/** What has really changed where a check fails. */
function whyFailing(check: Check, previous: number | undefined, { typed, opaque, alignment }: Call): string {
  const [position] = typed.matches.get(check.original.line) ?? [];
  if (!position) return `FileCheck says "${opaque.error?.message}"`;
  const old = quoted(typed.output[position.line]);
  const fate = alignment.fateOf(position.line);
  if (fate.kind === "gone") return `it matched ${old}, which is no longer printed`;
  if (fate.line === undefined) return `it matched ${old}, and the output has no such line any more`;
  const now = quoted(opaque.output[fate.line]);
  if (fate.kind === "changed") return `it matched ${old}, and the output now has ${now}`;
  if (previous !== undefined && fate.line < previous)
    return `its line, ${now}, now comes before that of the check before it`;
  const isCutOff = check.suffix === "NEXT" && previous !== undefined && fate.line > previous + 1;
  return isCutOff
    ? `the output now has ${quoted(opaque.output[previous + 1])} before its line`
    : `it does not match its line, which is now ${now}`;
}

/** The first loss of a call. `lineOf` gives the line of a check in the text that was run. */
export function lossIn(checks: readonly Check[], call: Call, lineOf: (check: Check) => number): Loss | undefined {
  const { typed, opaque, alignment } = call;
  const own = checks.filter(({ original }) => typed.prefixes.includes(original.prefix));
  let previous: number | undefined;
  for (const check of own) {
    const before = typed.matches.get(check.original.line) ?? [];
    if (check.isDeleted) {
      const needed = before.find(
        ({ line }) => !alignment.typed.isIncidental(line) && alignment.fateOf(line).kind !== "gone",
      );
      if (needed) return { check, reason: `nothing checks ${quoted(typed.output[needed.line])} any more` };
      continue;
    }
    const line = lineOf(check);
    if (opaque.error?.line === line) return { check, reason: whyFailing(check, previous, call) };
    const after = opaque.matches.get(line) ?? [];
    for (const [index, { line: now }] of after.entries()) {
      const old = before[index];
      const fate = old && alignment.fateOf(old.line);
      const mayMove =
        old && check.pattern === check.original.pattern && !isOfNoOp(check, old, alignment.typed.at(old.line));
      const hasStrayed =
        (fate?.kind === "gone" && !mayMove) ||
        (fate?.kind === "kept" && fate.line !== now && isOwedToPointers(check, now, alignment));
      if (hasStrayed)
        return {
          check,
          reason: `it matched ${quoted(typed.output[old?.line ?? 0])}, and now matches another line, ${quoted(opaque.output[now])}`,
        };
      previous = now;
    }
  }
  return emptiedSection(own);
}

/** Labels alone test nothing. */
function emptiedSection(checks: readonly Check[]): Loss | undefined {
  const sections: Check[][] = [[]];
  for (const check of checks) {
    if (check.original.suffix === "LABEL") sections.push([]);
    else sections.at(-1)?.push(check);
  }
  const [check] = sections.find((section) => section.length > 0 && section.every(({ isDeleted }) => isDeleted)) ?? [];
  return check && { check, reason: "what it matched is no longer printed, and its function has no other check" };
}
