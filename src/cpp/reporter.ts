/** Notes in the drafts what became of each claim. */
import type { Change, Verdict } from "../engine/changes.js";
import { contains } from "../text/ranges.js";
import type { Draft, Entry } from "./draft.js";
import type { Cause, Proposed, Saying } from "./proposed.js";
import type { CppRule } from "./site.js";
import { LOCATION, locate, locateIn } from "./spell/causes.js";

export class Reporter {
  /** Set when a proof failed only for want of the rest of the checkout. */
  incomplete: string | undefined;

  constructor(
    private readonly drafts: ReadonlyMap<string, Draft>,
    private readonly rules: ReadonlyMap<string, CppRule>,
  ) {}

  /** An outer claim comes before those inside it. */
  reportAll(claims: readonly Proposed[], verdicts: ReadonlyMap<Proposed, Verdict<Proposed>>): void {
    let lastKept: Proposed | undefined;
    for (const claim of claims) {
      const verdict = verdicts.get(claim) as Verdict<Proposed>;
      const { path, start, end, ifKept } = claim;
      const isKept = verdict.is === "kept" && !ifKept;
      // One note is enough for a cast and the type inside it.
      if (isKept && lastKept?.path === path && start < end && contains(lastKept, claim)) continue;
      if (isKept) lastKept = claim;
      this.report(claim, verdict);
    }
  }

  /** Moves the places in a text to the files as they were read. */
  private anchored(text: string): string {
    return text.replace(LOCATION, (_, offset: string, path: string) =>
      locateIn(path, this.drafts.get(path)?.inOriginal(Number(offset)) ?? Number(offset)),
    );
  }

  reportFix({ rule, path, offset, message, edits }: Change): void {
    const draft = this.drafts.get(path) as Draft;
    const { inOriginal } = draft;
    const moved = edits
      .filter((edit) => edit.path === path)
      .map(({ start, end, text }) => ({ start: inOriginal(start), end: inOriginal(end), text }));
    const key = `${rule} ${inOriginal(offset)}`;
    // A site that an earlier fix wrote is a part of that fix.
    const isReported = draft.isNew(offset) && draft.edits.length > 0 && !draft.open.has(key);
    draft.open.delete(key);
    if (!isReported || this.rules.get(rule)?.cleanUp)
      draft.fixes.push({
        rule,
        status: "fixed",
        offset: inOriginal(offset),
        message: this.anchored(message),
        edits: moved,
      });
  }

  private report(claim: Proposed, verdict: Verdict<Proposed>): void {
    const { rule, status, path, ifKept } = claim;
    const draft = this.drafts.get(path);
    if (!draft || !status) return;
    const offset = draft.inOriginal(claim.offset);
    const key = `${rule.id} ${offset}`;
    const say = (said: Entry["status"], { message, cause }: Pick<Saying, "message"> & Partial<Saying>) => {
      this.incomplete = cause?.incomplete ?? this.incomplete;
      draft.stillOpen.add(key);
      draft.open.set(key, {
        rule: rule.id,
        status: said,
        offset,
        message: this.anchored(message),
        cause: cause && said === "manual" ? this.anchoredCause(cause) : undefined,
      });
    };
    if (verdict.is === "made") this.reportFix(verdict.change);
    else if (verdict.is === "gone") draft.open.delete(key);
    else if (verdict.is === "kept" && ifKept) say("manual", ifKept);
    else if (verdict.is === "kept") {
      const message =
        verdict.by === claim
          ? "Kept as a record: its type travels too far to follow it into the files that are not being migrated. Run on the whole checkout."
          : `Kept as the record of the type that ${locate(verdict.by)} may need; it can go once that is fixed.`;
      say("note", { message });
    } else if (status !== "fixed") say(status, claim);
    else if (verdict.is === "postponed" && draft.edits.length === 0)
      draft.fixes.push({ rule: rule.id, status, offset, message: this.anchored(claim.message), edits: [] });
  }

  private anchoredCause({ at: { file, offset }, reason, remedy }: Cause): Entry["cause"] {
    const { path } = file;
    return { path, offset: this.drafts.get(path)?.inOriginal(offset) ?? offset, reason: this.anchored(reason), remedy };
  }
}
