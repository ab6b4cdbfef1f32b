/** One round over a project: what the rules say, and which of their changes are made. */
import { type Change, type Claim, select, type Verdict } from "../engine/changes.js";
import { isSelected, OPAQUE_BY_DEFAULT, type Options } from "../engine/options.js";
import { Suppressions } from "../engine/suppression.js";
import { obtain } from "../text/groups.js";
import type { Draft, Entry } from "./draft.js";
import type { Project } from "./index/project.js";
import { type Expr, placeOf } from "./lower/tree.js";
import type { Outside } from "./outside.js";
import type { CppRule, Fix, Outcome } from "./site.js";
import { needsOf, recordAt, sinkIn, sinksOf } from "./solve/records.js";
import { explain, LOCATION, locate } from "./spell/causes.js";
import type { Place, SourceFile } from "./syntax/source-file.js";
import type { Setting, Visit } from "./visits.js";

interface Proposed extends Claim {
  readonly visit: Visit;
  /** Absent if it is not to be reported. */
  readonly status: Entry["status"] | undefined;
}

export class Round {
  /** Set when a proof failed only for want of the rest of the checkout. */
  incomplete: string | undefined;
  private readonly suppressions = new Map<SourceFile, Suppressions>();

  constructor(
    private readonly project: Project,
    private readonly drafts: ReadonlyMap<string, Draft>,
    private readonly rules: ReadonlyMap<string, CppRule>,
    private readonly outside: Outside,
    private readonly defaults: Options,
  ) {}

  private isSuppressed(rule: string, { file, offset }: Place): boolean {
    return obtain(this.suppressions, file, () => new Suppressions(file)).covers(rule, file, offset);
  }

  settingFor(file: SourceFile): Setting {
    const options = this.drafts.get(file.path)?.target.options ?? this.defaults;
    const objectionTo = (rule: string, place: Place) => {
      const draft = this.drafts.get(place.file.path);
      const name = this.project.sources.checkout.display(place.file.path);
      if (!draft || draft.failure || draft.target.isFrozen)
        return `${name} would have to change with it, but is not being migrated`;
      if (!this.runs(rule, draft.target.options) || !this.runs(rule, options)) return `the rule ${rule} is turned off`;
      return this.isSuppressed(rule, place) ? `a comment suppresses ${rule} at ${locate(place)}` : undefined;
    };
    return { project: this.project, options, objectionTo };
  }

  /** A clean-up belongs to the edit that it follows, so only `--ignore` turns it off. */
  private runs(rule: string, options: Options): boolean {
    return this.rules.get(rule)?.cleanUp ? !options.ignore.includes(rule) : isSelected(rule, options);
  }

  /** What an outcome comes to under a file's options. */
  private statusOf({ rule, outcome }: Visit, { minLlvm, maxLlvm = 0 }: Options): Entry["status"] | undefined {
    const { status, since = rule.minLlvm, breaksIn = Infinity } = outcome;
    if (since <= minLlvm) return status;
    if (status === "fixed" || status === "assumable") return breaksIn <= maxLlvm ? "manual" : "deferred";
    if (status === "manual" && Math.max(since, OPAQUE_BY_DEFAULT) <= maxLlvm) return status;
    return rule.showsEarly || outcome.since !== undefined ? "note" : "deferred";
  }

  private propose(visit: Visit): Proposed {
    const { rule, file, offset, outcome } = visit;
    const { path } = file;
    const draft = this.drafts.get(path);
    const runs = draft !== undefined && this.runs(rule.id, draft.target.options);
    const isSuppressed = runs && this.isSuppressed(rule.id, visit);
    if (isSuppressed)
      draft.suppressed.set(`${rule.id} ${draft.inOriginal(offset)}`, {
        rule: rule.id,
        offset: draft.inOriginal(offset),
      });
    const status = runs && !isSuppressed ? this.statusOf(visit, draft.target.options) : undefined;
    const asChange = (fix: Partial<Fix>, erases?: Expr): Change => {
      const { message = "", edits = [], requires } = fix;
      return {
        id: `${rule.id} ${offset} ${edits[0]?.start} ${path}`,
        rule: rule.id,
        path,
        offset,
        message,
        edits,
        requires,
        erases: erases && recordAt(placeOf(erases)),
      };
    };
    if (status !== "fixed" || draft?.target.isFrozen || draft?.failure) return { visit, path, offset, status };
    return {
      visit,
      path,
      offset,
      status,
      change: asChange(outcome, outcome.erases),
      fallback: outcome.fallback && asChange(outcome.fallback),
      staysOpen: outcome.staysOpen,
    };
  }

  private neederAmong(open: readonly Proposed[]): (eraser: Proposed) => Proposed | undefined {
    const { project } = this;
    const byRecord = new Map<string, Proposed>();
    const bySink = new Map<string, Proposed>();
    for (const claim of open) {
      for (const { records, sinks } of (claim.visit.outcome.needs ?? []).map((node) => needsOf(project, node))) {
        for (const record of records) obtain(byRecord, record, () => claim);
        for (const [sink, paths] of sinks) for (const path of paths) obtain(bySink, sinkIn(sink, path), () => claim);
      }
    }
    return (eraser) => {
      const direct = byRecord.get(eraser.change?.erases ?? "");
      const sinks = direct || bySink.size === 0 ? [] : sinksOf(project, eraser.visit.outcome.erases as Expr);
      const needer = direct ?? sinks.map((sink) => bySink.get(sink)).find((claim) => claim !== undefined);
      return needer === eraser ? undefined : needer;
    };
  }

  /** Selects among what the rules said in some files, notes the findings, and gives the changes to make. */
  decide(visits: readonly Visit[]): Change[] {
    const distinct = new Map(
      visits.map((visit) => [
        `${visit.rule.id} ${visit.offset} ${visit.outcome.edits?.[0]?.start} ${visit.file.path}`,
        visit,
      ]),
    );
    const claims = [...distinct.values()]
      .sort((a, b) => a.start - b.start || b.end - a.end)
      .map((visit) => this.propose(visit));
    const records = claims.flatMap(({ change, visit }) => (change?.erases && visit.outcome.erases) || []);
    const { sites, unfollowed } = this.outside.reachedBy(this.project, records, (file) => this.settingFor(file));
    const elsewhere = sites.map((visit) => ({ visit, path: visit.file.path, offset: visit.offset, status: undefined }));
    const verdicts = select([...claims, ...elsewhere], (open) => {
      const neederOf = this.neederAmong(open);
      return (eraser) => neederOf(eraser) ?? (unfollowed.has(eraser.visit.outcome.erases) ? eraser : undefined);
    });
    let lastKept: Visit | undefined;
    for (const claim of claims) {
      const verdict = verdicts.get(claim) as Verdict<Proposed>;
      const { visit } = claim;
      // One note is enough for a cast and the type inside it.
      const isInside =
        verdict.is === "kept" &&
        !visit.outcome.ifKept &&
        lastKept?.file === visit.file &&
        visit.end <= lastKept.end &&
        visit.start >= lastKept.start &&
        visit.start < visit.end;
      if (verdict.is === "kept" && !isInside && !visit.outcome.ifKept) lastKept = visit;
      if (!isInside) this.report(claim, verdict);
    }
    const changes = [...verdicts.values()].flatMap((verdict) => (verdict.is === "made" ? verdict.change : []));
    const required = new Map(changes.flatMap(({ requires = [] }) => requires).map((change) => [change.id, change]));
    for (const { replaces } of [...required.values()]) if (replaces) required.delete(replaces);
    for (const change of required.values()) if (change.message) this.reportFix(change);
    return changes;
  }

  /** Moves the places in a text to the files as they were read. */
  private anchored(text: string): string {
    return text.replace(
      LOCATION,
      (_, offset: string, path: string) =>
        `\ue000${this.drafts.get(path)?.inOriginal(Number(offset)) ?? offset}:${path}\ue001`,
    );
  }

  private reportFix({ rule, path, offset, message, edits }: Change): void {
    const draft = this.drafts.get(path) as Draft;
    const { inOriginal } = draft;
    const moved = edits
      .filter((edit) => edit.path === path)
      .map(({ start, end, text }) => ({ start: inOriginal(start), end: inOriginal(end), text }));
    const key = `${rule} ${inOriginal(offset)}`;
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

  private report({ visit, status, path }: Proposed, verdict: Verdict<Proposed>): void {
    const draft = this.drafts.get(path);
    if (!draft || !status) return;
    const { rule, outcome } = visit;
    const offset = draft.inOriginal(visit.offset);
    const key = `${rule.id} ${offset}`;
    const say = (said: Entry["status"], message: string, gap?: Outcome["gap"]) => {
      const { reason, remedy } = gap ? explain(gap) : { reason: "", remedy: "" };
      const at = gap && {
        path: gap.at.file.path,
        offset: this.drafts.get(gap.at.file.path)?.inOriginal(gap.at.offset) ?? gap.at.offset,
      };
      if (gap?.shortfall?.why === "checkout") this.incomplete = gap.shortfall.reason;
      draft.stillOpen.add(key);
      draft.open.set(key, {
        rule: rule.id,
        status: said,
        offset,
        message: this.anchored(message),
        cause: at && said === "manual" ? { ...at, reason: this.anchored(reason), remedy } : undefined,
      });
    };
    if (verdict.is === "made") this.reportFix(verdict.change);
    else if (verdict.is === "gone") draft.open.delete(key);
    else if (verdict.is === "kept" && outcome.ifKept) say("manual", outcome.ifKept.message, outcome.ifKept.gap);
    else if (verdict.is === "kept" && verdict.by.visit === visit)
      say(
        "note",
        "Kept as a record: its type travels too far to follow it into the files that are not being migrated. Run on the whole checkout.",
      );
    else if (verdict.is === "kept")
      say(
        "note",
        `Kept as the record of the type that ${locate(verdict.by.visit)} may need; it can go once that is fixed.`,
      );
    else if (status !== "fixed")
      say(
        status,
        outcome.status === "fixed"
          ? `No one form builds with every release from --min-llvm to --max-llvm. For the newer ones: ${outcome.message}`
          : outcome.message,
        outcome.gap,
      );
    else if (verdict.is === "postponed" && draft.edits.length === 0)
      draft.fixes.push({ rule: rule.id, status, offset, message: this.anchored(outcome.message), edits: [] });
  }
}
