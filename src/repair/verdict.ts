/** What running a test has shown, and how that joins the test's migration. It is plain data, and pure. */
import type { Finding } from "../engine/finding.js";
import { type Migration, movedBack } from "../engine/passes.js";
import type { Source } from "../engine/source.js";
import { Suppressions } from "../engine/suppression.js";
import { lineStartAt } from "../ir/syntax/lines.js";
import { applyEdits, composeEdits, type Edit, originalOffsets } from "../text/edits.js";

export const REPAIR_CHECK = "repair-check";

/** Offsets here are in the migrated text. */
export interface Remark {
  readonly offset: number;
  readonly message: string;
}

interface CheckRepair extends Remark {
  readonly edits: readonly Edit[];
}

export type Verdict =
  | { readonly kind: "passing" }
  | { readonly kind: "repaired"; readonly repairs: readonly CheckRepair[] }
  | ({ readonly kind: "left" | "notRunnable" } & Remark);

/** A note that a check may fail is settled once the test passes. One that a `-NOT` may test nothing is not. */
function isSettled({ rule, offset }: Finding, text: string): boolean {
  return rule === "ir-stale-check" && !text.slice(lineStartAt(text, offset), offset).includes("-NOT");
}

export function withVerdict(source: Source, migration: Migration, verdict: Verdict): Migration {
  const { text, hints } = migration;
  const inOriginal = originalOffsets(migration.edits);
  const sorted = (findings: Finding[]) => findings.sort((a, b) => a.offset - b.offset);
  if (verdict.kind === "left" || verdict.kind === "notRunnable") {
    const offset = inOriginal(verdict.offset);
    if (new Suppressions(source).covers(REPAIR_CHECK, source, offset)) return migration;
    const status = verdict.kind === "left" ? "manual" : "note";
    const finding: Finding = { rule: REPAIR_CHECK, status, offset, message: verdict.message };
    return { text, hints, edits: migration.edits, findings: sorted([...migration.findings, finding]) };
  }
  const repairs = verdict.kind === "repaired" ? verdict.repairs : [];
  const edits = repairs.flatMap((repair) => repair.edits);
  const fixes = repairs.map((repair) => movedBack({ rule: REPAIR_CHECK, status: "fixed", ...repair }, inOriginal));
  return {
    text: applyEdits(text, edits),
    hints,
    edits: composeEdits(migration.edits, text, edits),
    findings: sorted([...migration.findings.filter((finding) => !isSettled(finding, source.text)), ...fixes]),
  };
}
