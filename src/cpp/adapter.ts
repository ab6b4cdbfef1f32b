// Runs the analyser of single files behind the interface for a project.
import type { Analyser } from "../engine/analyser.js";
import { Refusal, RuleFailure } from "../engine/errors.js";
import { checkSize } from "../engine/limits.js";
import { isSelected } from "../engine/options.js";
import { runPasses } from "../engine/passes.js";
import type { Checkout, CodeMigration, ProjectMigration, Target } from "../engine/project.js";
import type { RuleInfo } from "../engine/rule.js";
import { languageOf, type Source } from "../engine/source.js";
import { Suppressions, UNUSED_SUPPRESSION } from "../engine/suppression.js";
import { cppAnalyser } from "./analyser.js";
import type { CppRule } from "./rule.js";
import { Triggers } from "./triggers.js";

const NOTHING: CodeMigration = { edits: [], findings: [], hints: { deferred: 0, assumable: 0 }, suppressed: [] };

export function* migrateProject(
  targets: readonly Target[],
  checkout: Checkout,
  { cppRules, rules }: { cppRules: readonly CppRule[]; rules: ReadonlyMap<string, RuleInfo> },
): Generator<void, ProjectMigration> {
  const writable = new Set(targets.filter(({ isFrozen }) => !isFrozen).map(({ path }) => path));
  const triggers = new Triggers(cppRules);
  let sources: readonly string[] | undefined;
  const inner = cppAnalyser(cppRules, {
    read: (path) => checkout.read(path) || undefined,
    sourcesNear: () => (sources ??= checkout.sources().filter((path) => languageOf(path) === "cpp")),
    display: (path) => checkout.display(path),
  });
  const files = new Map<string, CodeMigration>();
  for (const { path, options } of targets) {
    const original: Source = { path, text: checkout.read(path) ?? "" };
    if (!triggers.occurIn(original.text)) continue;
    const suppressions = new Suppressions(original);
    const suppressed: { rule: string; offset: number }[] = [];
    const analyser: Analyser = {
      ...inner,
      analyse(source, context) {
        const proposals = inner.analyse(source, {
          options,
          accepts: (rule, file, at) =>
            context.accepts(rule, file, at) && (file.path === path || writable.has(file.path)),
        });
        for (const { rule, offset } of source === original ? proposals : []) {
          if (isSelected(rule, options) && suppressions.covers(rule, source, offset)) suppressed.push({ rule, offset });
        }
        return proposals;
      },
    };
    try {
      checkSize(original.text.length, "cpp");
      const quiet = { ...options, ignore: [...options.ignore, UNUSED_SUPPRESSION] };
      const { edits, findings, hints } = runPasses(original, { analysers: [analyser], rules }, quiet);
      files.set(path, { edits, findings, hints, suppressed });
    } catch (error) {
      const isExpected = error instanceof Refusal || error instanceof RuleFailure;
      files.set(path, { ...NOTHING, failure: isExpected ? error.message : `internal error: ${error}` });
    }
    yield;
  }
  return { files };
}
