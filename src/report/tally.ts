import { posix } from "node:path";
import type { Hint, Status } from "../engine/finding.js";
import type { Migration } from "../engine/passes.js";
import type { PathMessage, Summary } from "../public-types.js";
import { obtain } from "../text/groups.js";
import type { Problem } from "../workspace/problem.js";

export type StatusCounts = Record<Status, number>;

/** What one file adds to the summary. */
export interface Counts {
  readonly byRule: ReadonlyMap<string, StatusCounts>;
  readonly hints: Migration["hints"];
}

function countsIn(byRule: Map<string, StatusCounts>, rule: string): StatusCounts {
  return obtain(byRule, rule, () => ({ fixed: 0, manual: 0, note: 0 }));
}

export function countsOf({ findings, hints }: Migration): Counts {
  const byRule = new Map<string, StatusCounts>();
  let latest: { rule: string; counts: StatusCounts } | undefined;
  for (const { rule, status } of findings) {
    if (latest?.rule !== rule) latest = { rule, counts: countsIn(byRule, rule) };
    latest.counts[status]++;
  }
  return { byRule, hints };
}

export const STATUSES = ["fixed", "manual", "note"] as const;

/** The totals of a run. */
export class Tally {
  readonly summary: { -readonly [Key in keyof Summary]: number } = {
    files: 0,
    changed: 0,
    fixed: 0,
    manual: 0,
    note: 0,
    errors: 0,
  };
  readonly hints: Record<Hint, number> = { deferred: 0, assumable: 0 };
  readonly byRule = new Map<string, StatusCounts>();
  readonly manualByDirectory = new Map<string, number>();
  readonly errors: PathMessage[] = [];
  readonly skipped: PathMessage[] = [];
  /** Sentences about the run as a whole, for the summary. */
  readonly remarks: string[] = [];
  conflicts = 0;

  add(name: string, { byRule, hints }: Counts): void {
    this.hints.deferred += hints.deferred;
    this.hints.assumable += hints.assumable;
    for (const [rule, counts] of byRule) {
      for (const status of STATUSES) {
        this.summary[status] += counts[status];
        countsIn(this.byRule, rule)[status] += counts[status];
      }
      if (counts.manual === 0) continue;
      const directory = posix.dirname(name);
      this.manualByDirectory.set(directory, (this.manualByDirectory.get(directory) ?? 0) + counts.manual);
    }
  }

  addProblem({ kind, path, message }: Problem): void {
    (kind === "error" ? this.errors : this.skipped).push({ path, message });
    if (kind === "error") this.summary.errors++;
    if (kind === "conflict") this.conflicts++;
  }
}
