import { allRules, cppRules, rulesByFamily } from "../rules/registry.generated.js";
import { ANALYSERS } from "./analysers.js";
import { migrateProject } from "./cpp/migrate.js";
import type { Options } from "./engine/options.js";
import { type Migration, runPasses } from "./engine/passes.js";
import type { Checkout, CodeMigration, ProjectMigration, Target } from "./engine/project.js";
import type { RuleInfo } from "./engine/rule.js";
import { languageOf, type Source } from "./engine/source.js";

/** In order of their ids. */
export const RULES: ReadonlyMap<string, RuleInfo> = new Map(
  allRules.toSorted((a, b) => (a.id < b.id ? -1 : 1)).map((rule: RuleInfo) => [rule.id, rule]),
);

/** Whether a rule edits C or C++ itself, not the IR in its comments and strings. */
export function editsCode(rule: string): boolean {
  return rulesByFamily.get("cpp")?.some(({ id }) => id === rule) ?? false;
}

/**
 * Runs the rules for C and C++ on a project. It is pure, and yields now and then: syntax trees are freed
 * by finalizers, which run only between turns of the event loop.
 */
export function migrateCode(targets: readonly Target[], checkout: Checkout): Generator<void, ProjectMigration> {
  return migrateProject(targets, checkout, cppRules);
}

/** Runs the rules that need only one file, on top of its part of the project's migration. It is pure. */
export function migrateFile(source: Source, options: Options, code?: CodeMigration): Migration {
  const { language = languageOf(source.path) } = source;
  const analysers = ANALYSERS.filter((analyser) => language && analyser.languages.includes(language));
  return runPasses(source, { analysers, rules: RULES }, options, code);
}

function checkoutOfOne({ path, text }: Source): Checkout {
  return {
    sources: () => [path],
    read: (wanted) => (wanted === path ? text : ""),
    whyIncomplete: () => "only one text was given",
    display: (shown) => shown,
  };
}

/** Runs all rules on one text, with no other source in sight. */
export function migrate(source: Source, options: Options): Migration {
  if (languageOf(source.path) !== "cpp") return migrateFile(source, options);
  const steps = migrateCode([{ path: source.path, options }], checkoutOfOne(source));
  let step = steps.next();
  while (!step.done) step = steps.next();
  return migrateFile(source, options, step.value.files.get(source.path));
}
