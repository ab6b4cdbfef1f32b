/** One round over a project: what the rules say, and which of their changes are made. */
import { type Change, select } from "../engine/changes.js";
import { isSelected, OPAQUE_BY_DEFAULT, type Options } from "../engine/options.js";
import { Suppressions } from "../engine/suppression.js";
import { obtain } from "../text/groups.js";
import type { Draft, Entry } from "./draft.js";
import type { Project } from "./index/project.js";
import { type Expr, placeOf } from "./lower/tree.js";
import type { Outside } from "./outside.js";
import type { Proposed } from "./proposed.js";
import { sayingOf } from "./proposed.js";
import type { Reporter } from "./reporter.js";
import type { CppRule, Fix } from "./site.js";
import { recordAt, sinkIn } from "./solve/records.js";
import { locate } from "./spell/causes.js";
import type { Place, SourceFile } from "./syntax/source-file.js";
import { Trails } from "./trails.js";
import type { Hit } from "./triggers.js";
import { type Setting, type Visit, visitHit } from "./visits.js";

/** Runs some rules. It may be called again, and holds no lowered code. */
type Ask = () => readonly Visit[];

const keyOf = ({ rule, offset, outcome, file }: Visit): string =>
  `${rule.id} ${offset} ${outcome.edits?.[0]?.start} ${file.path}`;

/** All that the rules need at a trigger, since they need not repeat themselves to the letter. */
const recalling = (ask: Ask) => () => ask().flatMap(({ outcome }) => outcome.needs ?? []);

export class Round {
  private readonly suppressions = new Map<SourceFile, Suppressions>();
  private readonly claims = new Map<string, Proposed>();
  /** The sites in files that are not being migrated, as far as records go there. */
  private readonly elsewhere = new Map<Hit, Proposed[]>();
  private unsettled: Trails[] = [];

  constructor(
    private readonly project: Project,
    private readonly drafts: ReadonlyMap<string, Draft>,
    private readonly rules: ReadonlyMap<string, CppRule>,
    private readonly outside: Outside,
    private readonly defaults: Options,
    private readonly reporter: Reporter,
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

  private propose(visit: Visit, ask?: Ask): Proposed {
    const { rule, file, offset, outcome } = visit;
    const { path } = file;
    const draft = this.drafts.get(path);
    const runs = draft !== undefined && this.runs(rule.id, draft.target.options);
    const isSuppressed = runs && this.isSuppressed(rule.id, visit);
    if (isSuppressed) draft.suppress(rule.id, offset);
    const status = runs && !isSuppressed ? this.statusOf(visit, draft.target.options) : undefined;
    const asChange = (fix: Partial<Fix>, erased?: Expr): Change => {
      const { message = "", edits = [], requires } = fix;
      return {
        id: `${rule.id} ${offset} ${edits[0]?.start} ${path}`,
        rule: rule.id,
        path,
        offset,
        message,
        edits,
        requires,
        erases: erased && recordAt(placeOf(erased)),
      };
    };
    const isMade = status === "fixed" && !draft?.target.isFrozen && !draft?.failure;
    const recall = ask && isMade && !outcome.staysOpen ? recalling(ask) : undefined;
    const trails = new Trails(
      this.project,
      this.outside,
      outcome.needs ?? [],
      (isMade && outcome.erases) || [],
      recall,
    );
    this.unsettled.push(trails);
    const { message, cause } = sayingOf(outcome);
    const spansReleases = outcome.status === "fixed" && status !== "fixed";
    return {
      rule,
      file,
      path,
      offset,
      start: visit.start,
      end: visit.end,
      status,
      message: spansReleases
        ? `No one form builds with every release from --min-llvm to --max-llvm. For the newer ones: ${message}`
        : message,
      cause,
      ifKept: outcome.ifKept && sayingOf(outcome.ifKept),
      trails,
      change: isMade ? asChange(outcome, outcome.erases?.[0]) : undefined,
      fallback: isMade ? outcome.fallback && asChange(outcome.fallback) : undefined,
      staysOpen: isMade && outcome.staysOpen,
    };
  }

  /** Takes in what the rules say, and gives the files that it is about. The project may forget its lowered code in here. */
  hear(ask: Ask): string[] {
    const visits = ask();
    for (const visit of visits) this.claims.set(keyOf(visit), this.propose(visit, ask));
    if (this.project.isLarge()) this.makeRoom();
    return visits.map(({ file }) => file.path);
  }

  private makeRoom(): void {
    for (const trails of this.unsettled) {
      trails.settle();
      this.followOutside(trails);
    }
    this.unsettled = [];
    this.project.makeRoom();
  }

  private followOutside(trails: Trails): void {
    for (const { path, hit } of trails.reached().hits) {
      const file = this.project.file(path);
      obtain(this.elsewhere, hit, () => visitHit(file, hit, this.settingFor(file)).map((visit) => this.propose(visit)));
    }
  }

  private neederAmong(open: readonly Proposed[]): (eraser: Proposed) => Proposed | undefined {
    const byRecord = new Map<string, Proposed>();
    const bySink = new Map<string, Proposed>();
    for (const claim of open) {
      for (const { records, sinks } of claim.trails.needs()) {
        for (const record of records) obtain(byRecord, record, () => claim);
        for (const [sink, paths] of sinks) for (const path of paths) obtain(bySink, sinkIn(sink, path), () => claim);
      }
    }
    return (eraser) => {
      const direct = byRecord.get(eraser.change?.erases ?? "");
      const sinks = direct || bySink.size === 0 ? [] : eraser.trails.sinks();
      const needer = direct ?? sinks.map((sink) => bySink.get(sink)).find((claim) => claim !== undefined);
      if (needer && needer !== eraser) return needer;
      return eraser.trails.reached().isCut ? eraser : undefined;
    };
  }

  /** Selects among what it has heard, notes the findings, and gives the changes to make. */
  decide(): Change[] {
    const claims = [...this.claims.values()].sort((a, b) => a.start - b.start || b.end - a.end);
    for (const { trails } of claims) this.followOutside(trails);
    const elsewhere = [...this.elsewhere.values()]
      .flat()
      .sort((a, b) => (a.path === b.path ? a.offset - b.offset : a.path < b.path ? -1 : 1))
      .map((site) => ({ ...site, status: undefined, change: undefined }));
    const verdicts = select<Proposed>([...claims, ...elsewhere], (open) => this.neederAmong(open));
    this.reporter.reportAll(claims, verdicts);
    const changes = [...verdicts.values()].flatMap((verdict) => (verdict.is === "made" ? verdict.change : []));
    const required = new Map(changes.flatMap(({ requires = [] }) => requires).map((change) => [change.id, change]));
    for (const { replaces } of [...required.values()]) if (replaces) required.delete(replaces);
    for (const change of required.values()) if (change.message) this.reporter.reportFix(change);
    return changes;
  }
}
