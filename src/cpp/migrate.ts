/** The core for C and C++: rounds of edits over a project, until the rules have nothing more to change. It is pure. */
import { type Change, changesByFile, type FileEdit } from "../engine/changes.js";
import { Refusal, RuleFailure } from "../engine/errors.js";
import { checkSize } from "../engine/limits.js";
import type { Options } from "../engine/options.js";
import type { Checkout, ProjectMigration, Target } from "../engine/project.js";
import type { Edit } from "../text/edits.js";
import { contains } from "../text/ranges.js";
import { type Draft, Drafts } from "./draft.js";
import { visitEdited } from "./edited.js";
import { Project } from "./index/project.js";
import { Sources } from "./index/sources.js";
import { DEFAULT_CAPACITY, Memory } from "./index/units.js";
import { Outside } from "./outside.js";
import { Reporter } from "./reporter.js";
import { resultsOf } from "./result.js";
import { Round } from "./round.js";
import type { CppRule } from "./site.js";
import type { SourceFile } from "./syntax/source-file.js";
import { Triggers } from "./triggers.js";
import { findBreakage } from "./verify.js";
import { visitHit, visitWords } from "./visits.js";

const MAX_ROUNDS = 40;
/** One clean-up may call for the next. The code is right without them, so a long chain is left unfinished. */
const MAX_CLEAN_UPS = 24;

/** Thrown when a file has to drop out after other files may have relied on it. */
class Dropout extends Error {
  constructor(
    readonly path: string,
    failure: Error,
  ) {
    super(failure.message);
  }
}

/** Yields now and then, so that its caller can let the parser's finalizers run. `capacity` bounds the memory. */
export function* migrateProject(
  targets: readonly Target[],
  checkout: Checkout,
  rules: readonly CppRule[],
  capacity = DEFAULT_CAPACITY,
): Generator<void, ProjectMigration> {
  const failures = new Map<string, string>();
  for (;;) {
    try {
      return yield* new Migration(targets, checkout, rules, failures, new Memory(capacity)).run();
    } catch (error) {
      if (!(error instanceof Dropout)) throw error;
      failures.set(error.path, error.message);
    }
  }
}

/** What one round does to one file. */
interface Step {
  readonly before: Project;
  readonly old: SourceFile;
  readonly edits: readonly Edit[];
  readonly changes: readonly { readonly change: Change; readonly edit: FileEdit }[];
}

class Migration {
  private readonly sources: Sources;
  private readonly drafts: Drafts;
  private readonly triggers: Triggers;
  private readonly outside: Outside;
  private readonly rulesById: ReadonlyMap<string, CppRule>;
  /** The options of a file that is only evidence. */
  private readonly defaults: Options;
  private project: Project;
  private incomplete: string | undefined;

  constructor(
    private readonly targets: readonly Target[],
    checkout: Checkout,
    private readonly rules: readonly CppRule[],
    failures: ReadonlyMap<string, string>,
    memory: Memory,
  ) {
    this.sources = new Sources(
      checkout,
      targets.map(({ path }) => path),
    );
    this.drafts = new Drafts(targets, this.sources, failures);
    this.triggers = new Triggers(rules);
    this.outside = new Outside(new Set(targets.map(({ path }) => path)), this.triggers);
    this.rulesById = new Map(rules.map((rule) => [rule.id, rule]));
    this.defaults = targets.reduce((oldest, each) =>
      each.options.minLlvm < oldest.options.minLlvm ? each : oldest,
    ).options;
    this.project = new Project(this.sources, (path) => this.drafts.optionsOf(path) ?? this.defaults, memory);
  }

  *run(): Generator<void, ProjectMigration> {
    const all = new Set(this.targets.map(({ path }) => path));
    let pending = [...all].filter((path) => this.triggers.hitsIn(this.sources.peek(path) ?? "").length > 0);
    for (let count = 1; pending.length > 0; count++) {
      const reporter = new Reporter(this.drafts, this.rulesById);
      const round = this.newRound(reporter);
      const speakers = new Set<string>();
      for (const path of pending) {
        this.within(path, () => this.visit(round, path, speakers));
        yield;
      }
      const changes = round.decide();
      this.incomplete ??= reporter.incomplete;
      let edited = this.apply(changes, count);
      if (edited.size === 0) break;
      // A file with nothing left to say, and no new text, stays silent.
      pending = [...new Set([...speakers, ...edited.keys()])].filter((path) => all.has(path)).sort();
      for (let passes = 0; edited.size > 0; passes++) {
        const cleanUp = this.newRound(reporter);
        for (const [path, step] of edited) {
          this.verify(step);
          if (passes < MAX_CLEAN_UPS) this.within(path, () => this.cleanUp(cleanUp, path));
        }
        edited = this.apply(cleanUp.decide(), count);
        yield;
      }
    }
    for (const draft of this.drafts.values()) this.withdrawStale(draft);
    return { files: resultsOf(this.drafts, this.sources), incomplete: this.incomplete };
  }

  /** What the last round no longer says is withdrawn, unless it warns of what an edit of ours does. */
  private withdrawStale({ open, stillOpen }: Draft): void {
    for (const [key, { rule, status }] of open) {
      const { showsEarly, cleanUp } = this.rulesById.get(rule) as CppRule;
      if (!stillOpen.has(key) && !(status === "note" && (showsEarly || cleanUp))) open.delete(key);
    }
  }

  private newRound(reporter: Reporter): Round {
    return new Round(this.project, this.drafts, this.rulesById, this.outside, this.defaults, reporter);
  }

  /** A file that is refused, or on which a rule fails, is left as it is. Its sites still keep their records. */
  private within(path: string, work: () => void): void {
    const draft = this.drafts.get(path) as Draft;
    try {
      checkSize(draft.original.length, "cpp");
      work();
      const refusal = this.project.refused.get(this.project.file(path));
      if (refusal) throw refusal;
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof RuleFailure)) throw error;
      if (draft.failure === undefined) throw new Dropout(path, error);
    }
  }

  /** Adds to `speakers` the files that something is said in, or about. */
  private visit(round: Round, path: string, speakers: Set<string>): void {
    const file = this.project.file(path);
    (this.drafts.get(path) as Draft).stillOpen.clear();
    const [hits, setting] = [this.triggers.hitsIn(file.text), round.settingFor(file)];
    const asks = [...hits.map((hit) => () => visitHit(file, hit, setting)), () => visitWords(file, hits, setting)];
    for (const ask of asks) for (const about of round.hear(ask)) speakers.add(path).add(about);
  }

  private cleanUp(round: Round, path: string): void {
    const file = this.project.file(path);
    const cleanUps = this.rules.filter(({ cleanUp }) => cleanUp);
    round.hear(() => visitEdited(file, this.drafts.get(path) as Draft, cleanUps, round.settingFor(file)));
  }

  /** Lays the changes over the sources, and gives the step of each file that changed. */
  private apply(changes: readonly Change[], count: number): Map<string, Step> {
    const files = changesByFile(changes);
    const before = this.project;
    const applied = [...files].map(([path, edits]) => {
      const draft = this.drafts.get(path) as Draft;
      const rule = edits[0]?.change.rule ?? "";
      if (count >= MAX_ROUNDS)
        throw new Dropout(path, new RuleFailure(rule, `its edits do not settle in ${MAX_ROUNDS} rounds`));
      try {
        return { path, draft, changes: edits, before, old: before.file(path), edits: draft.prepare(edits) };
      } catch (error) {
        throw error instanceof RuleFailure ? new Dropout(path, error) : error;
      }
    });
    if (applied.length === 0) return new Map();
    for (const { path, draft, edits } of applied) {
      draft.apply(edits);
      this.sources.edit(path, draft.text);
    }
    this.project = before.after(new Set(files.keys()));
    return new Map(applied.map((step) => [step.path, step]));
  }

  private verify({ before, old, edits, changes }: Step): void {
    const broken = findBreakage(before, old, this.project, edits);
    const culprit = broken && (changes.find(({ edit }) => contains(broken, edit)) ?? changes[0]);
    if (culprit) throw new Dropout(old.path, new RuleFailure(culprit.change.rule, "its edit leaves a syntax error"));
  }
}
