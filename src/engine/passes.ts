import type { Analyser, AnalysisContext, ProjectView } from "./analyser.js";
import { applyEdits, composeEdits, type Edit, mergeEdits, originalOffsets } from "./edits.js";
import { RuleFailure } from "./errors.js";
import type { Finding, Hint, Proposal } from "./finding.js";
import { isSelected, type Options } from "./options.js";
import type { RuleInfo } from "./rule.js";
import type { Source } from "./source.js";

const MAX_PASSES = 8;

export interface Migration {
  readonly text: string;
  /** In order and not overlapping; they turn the source into `text`. */
  readonly edits: readonly Edit[];
  /** In order of their offsets. */
  readonly findings: readonly Finding[];
  readonly hints: Readonly<Record<Hint, number>>;
}

export interface Engine {
  readonly analysers: readonly Analyser[];
  readonly rules: ReadonlyMap<string, RuleInfo>;
}

/** Edits a text until no rule has more to change, which is why a second run changes nothing. */
export function runPasses(original: Source, engine: Engine, options: Options, project: ProjectView): Migration {
  const isDue = (rule: string) => (engine.rules.get(rule)?.minLlvm ?? 0) <= options.minLlvm;
  const context: AnalysisContext = { options, project, accepts: (rule) => isSelected(rule, options) && isDue(rule) };
  const findings: Finding[] = [];
  const hints = { deferred: 0, assumable: 0 };
  let source = original;
  let edits: readonly Edit[] = [];

  for (let pass = 1; ; pass++) {
    const inOriginal = originalOffsets(edits);
    const fixes: Proposal[] = [];
    for (const analyser of engine.analysers) {
      for (const proposal of analyser.analyse(source, context)) {
        const { rule, message } = proposal;
        if (!isSelected(rule, options)) continue;
        const status = isDue(rule) ? proposal.status : "deferred";
        if (status === "fixed") fixes.push(proposal);
        // What has no edit was reported by the first pass, at its place in the original.
        else if (pass > 1) continue;
        if (status === "deferred" || status === "assumable") hints[status]++;
        else if (pass === 1) findings.push(proposal as Finding);
        else {
          const moved = proposal.edits?.map((edit) => ({
            ...edit,
            start: inOriginal(edit.start),
            end: inOriginal(edit.end),
          }));
          findings.push({ rule, status, offset: inOriginal(proposal.offset), message, edits: moved });
        }
      }
    }
    const [firstFix] = fixes;
    if (!firstFix) return { text: source.text, edits, findings: findings.sort((a, b) => a.offset - b.offset), hints };
    if (pass === MAX_PASSES) throw new RuleFailure(firstFix.rule, `its edits do not settle in ${MAX_PASSES} passes`);

    const passEdits = mergeEdits(fixes);
    const edited = { path: source.path, text: applyEdits(source.text, passEdits) };
    for (const analyser of engine.analysers) {
      const offset = analyser.findBreakage?.(source, edited, passEdits, context);
      if (offset === undefined) continue;
      const culprit = fixes.find((fix) => fix.edits?.some((edit) => edit.start === offset)) ?? firstFix;
      throw new RuleFailure(culprit.rule, "its edit leaves a syntax error");
    }
    edits = composeEdits(edits, source.text, passEdits);
    source = edited;
  }
}
