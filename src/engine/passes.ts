import { applyEdits, composeEdits, type Edit, originalOffsets } from "../text/edits.js";
import type { Analyser, AnalysisContext } from "./analyser.js";
import { Refusal, RuleFailure } from "./errors.js";
import type { Finding, Hint, Proposal } from "./finding.js";
import { mergeEdits } from "./merge.js";
import { isSelected, OPAQUE_BY_DEFAULT, type Options } from "./options.js";
import type { CodeMigration } from "./project.js";
import type { RuleInfo } from "./rule.js";
import type { Source } from "./source.js";
import { Suppressions, UNUSED_SUPPRESSION } from "./suppression.js";

const MAX_PASSES = 8;

export interface Migration {
  readonly text: string;
  /** In order and not overlapping; they turn the source into `text`. */
  readonly edits: readonly Edit[];
  /** In order of their offsets. */
  readonly findings: readonly Finding[];
  readonly hints: Readonly<Record<Hint, number>>;
}

interface Engine {
  readonly analysers: readonly Analyser[];
  readonly rules: ReadonlyMap<string, RuleInfo>;
}

/** A finding in edited text, with its offsets in the file as it was read. */
export function movedBack(proposal: Proposal, inOriginal: (offset: number) => number): Finding {
  const edits = proposal.edits?.map(({ start, end, text }) => ({
    start: inOriginal(start),
    end: inOriginal(end),
    text,
  }));
  return { ...(proposal as Finding), offset: inOriginal(proposal.offset), edits };
}

/** Its text is put together on first use: a diff needs only the edits. */
class EditedSource implements Source {
  readonly path: string;
  readonly language: Source["language"];
  private current: string;

  constructor(
    base: Source,
    private pending: readonly Edit[],
  ) {
    this.path = base.path;
    this.language = base.language;
    this.current = base.text;
  }

  get text(): string {
    if (this.pending.length > 0) {
      this.current = applyEdits(this.current, this.pending);
      this.pending = [];
    }
    return this.current;
  }
}

/** Applies the fixes of one pass, and fails if that breaks the syntax. */
function applyFixes(source: Source, fixes: readonly Proposal[], engine: Engine) {
  const edits = mergeEdits(fixes);
  const edited = new EditedSource(source, edits);
  for (const analyser of engine.analysers) {
    const offset = analyser.findBreakage?.(source, edited, edits);
    if (offset === undefined) continue;
    const culprit = fixes.find((fix) => fix.edits?.some((edit) => edit.start === offset)) ?? fixes[0];
    throw new RuleFailure(`${culprit?.rule}`, "its edit leaves a syntax error");
  }
  return { edits, edited };
}

class Result implements Migration {
  constructor(
    private readonly source: Source,
    readonly edits: Migration["edits"],
    readonly findings: Migration["findings"],
    readonly hints: Migration["hints"],
  ) {}

  get text(): string {
    return this.source.text;
  }
}

/**
 * Edits a text until no rule has more to change, which is why a second run changes nothing.
 * For C and C++, the passes start from what the project's migration makes of the file.
 */
export function runPasses(original: Source, engine: Engine, options: Options, code?: CodeMigration): Migration {
  if (code?.failure) throw new Refusal(code.failure);
  const isDue = (rule: string) => (engine.rules.get(rule)?.minLlvm ?? 0) <= options.minLlvm;
  const suppressions = new Suppressions(original);
  for (const { rule, offset } of code?.suppressed ?? []) suppressions.covers(rule, original, offset);
  const accepts: AnalysisContext["accepts"] = (rule, source, offset) =>
    isSelected(rule, options) && !suppressions.covers(rule, source, offset) && isDue(rule);
  const context: AnalysisContext = { options, accepts };
  let findings: Finding[] = [...(code?.findings ?? [])];
  const hints = { deferred: 0, assumable: 0, ...code?.hints };
  let edits: readonly Edit[] = code?.edits ?? [];
  let source = edits.length > 0 ? new EditedSource(original, edits) : original;

  function sortOut(proposals: readonly Proposal[], fixes: Proposal[], isFirstPass: boolean): void {
    const inOriginal = isFirstPass && edits.length > 0 ? originalOffsets(edits) : undefined;
    for (const proposal of proposals) {
      const { rule, offset } = proposal;
      if (!isSelected(rule, options) || suppressions.covers(rule, source, offset)) continue;
      const status = isDue(rule) ? proposal.status : "deferred";
      if (status === "fixed") fixes.push(proposal);
      // What has no edit is reported by the first pass, at its place in the original.
      if (!isFirstPass) continue;
      if (status === "deferred" || status === "assumable") hints[status]++;
      else findings.push(inOriginal ? movedBack(proposal, inOriginal) : (proposal as Finding));
    }
  }

  for (let pass = 1; ; pass++) {
    const fixes: Proposal[] = [];
    for (const analyser of engine.analysers) sortOut(analyser.analyse(source, context), fixes, pass === 1);
    const [firstFix] = fixes;
    if (!firstFix) break;
    if (pass === MAX_PASSES) throw new RuleFailure(firstFix.rule, `its edits do not settle in ${MAX_PASSES} passes`);
    if (pass > 1) {
      const inOriginal = originalOffsets(edits);
      // What the first pass left to a person, its own edits may since have made provable.
      const settled = new Set(fixes.map(({ rule, offset }) => `${rule} ${inOriginal(offset)}`));
      findings = findings.filter(
        ({ status, rule, offset }) => status !== "manual" || !settled.has(`${rule} ${offset}`),
      );
      for (const fix of fixes) findings.push(movedBack(fix, inOriginal));
    }
    const applied = applyFixes(source, fixes, engine);
    edits = composeEdits(edits, source.text, applied.edits);
    source = applied.edited;
    if (fixes.every((fix) => fix.isFinal)) break;
  }

  if (isSelected(UNUSED_SUPPRESSION, options)) {
    for (const note of suppressions.notes(engine.rules, (rule) => ranCompletely(rule, engine, options)))
      findings.push(note);
  }
  findings.sort((a, b) => a.offset - b.offset);
  return new Result(source, edits, findings, hints);
}

/** Whether a rule's silence under these options means that it has nothing to say. With no rule: all of them. */
function ranCompletely(rule: string | undefined, engine: Engine, options: Options): boolean {
  if (options.minLlvm < OPAQUE_BY_DEFAULT) return false;
  if (rule === undefined) return options.select.length === 0 && options.ignore.length === 0;
  // A rule that needs a flag has it in its example.
  const { toolFlags, options: needed } = engine.rules.get(rule)?.example ?? {};
  return isSelected(rule, options) && !toolFlags && (!needed?.dropIrCasts || options.dropIrCasts);
}
