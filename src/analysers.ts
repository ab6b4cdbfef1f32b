import { irRules, tablegenRules, typescriptRules } from "../rules/registry.generated.js";
import type { Analyser } from "./engine/analyser.js";
import { llAnalyser } from "./hosts/ll.js";
import { tableGenAnalyser } from "./hosts/tablegen.js";
import { typeScriptAnalyser } from "./hosts/typescript/analyser.js";

/** Gives each family of rules to the analyser that runs it. */
export const ANALYSERS: readonly Analyser[] = [
  llAnalyser(irRules),
  typeScriptAnalyser(typescriptRules),
  tableGenAnalyser(tablegenRules),
];
