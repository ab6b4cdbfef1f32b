import { allRules } from "../rules/registry.generated.js";
import { ANALYSERS } from "./analysers.js";
import { NO_PROJECT, type ProjectView } from "./engine/analyser.js";
import type { Options } from "./engine/options.js";
import { type Migration, runPasses } from "./engine/passes.js";
import type { RuleInfo } from "./engine/rule.js";
import { languageOf, type Source } from "./engine/source.js";

export const RULES: ReadonlyMap<string, RuleInfo> = new Map(allRules.map((rule: RuleInfo) => [rule.id, rule]));

/** The pure core: text, options and a read-only view of other sources in; text and findings out. */
export function migrate(source: Source, options: Options, project: ProjectView = NO_PROJECT): Migration {
  const language = languageOf(source.path);
  const analysers = ANALYSERS.filter((analyser) => language && analyser.languages.includes(language));
  return runPasses(source, { analysers, rules: RULES }, options, project);
}
