import { allRules, rulesByFamily } from "../rules/registry.generated.js";
import { ANALYSERS } from "./analysers.js";
import { NO_PROJECT, type ProjectView } from "./engine/analyser.js";
import type { Options } from "./engine/options.js";
import { type Migration, runPasses } from "./engine/passes.js";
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

/** The pure core: text, options and a read-only view of other sources in; text and findings out. */
export function migrate(source: Source, options: Options, project: ProjectView = NO_PROJECT): Migration {
  const language = languageOf(source.path);
  const analysers = ANALYSERS.filter((analyser) => language && analyser.languages.includes(language));
  return runPasses(source, { analysers, rules: RULES }, options, project);
}
