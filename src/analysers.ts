import { bindingsRules, irRules, tablegenRules, typescriptRules } from "../rules/registry.generated.js";
import type { Analyser } from "./engine/analyser.js";
import { bindingsAnalysers } from "./hosts/bindings.js";
import { checkCommentAnalyser } from "./hosts/check-comments.js";
import { cppLiteralAnalyser } from "./hosts/cpp-literals.js";
import { llAnalyser } from "./hosts/ll.js";
import { mirAnalyser } from "./hosts/mir.js";
import { tableGenAnalyser } from "./hosts/tablegen.js";
import { typeScriptAnalyser } from "./hosts/typescript/analyser.js";

/** Gives each family of rules that needs only one file to the analyser that runs it. */
export const ANALYSERS: readonly Analyser[] = [
  llAnalyser(irRules),
  mirAnalyser(irRules),
  checkCommentAnalyser(irRules),
  cppLiteralAnalyser(irRules, typescriptRules),
  typeScriptAnalyser(typescriptRules, irRules),
  tableGenAnalyser(tablegenRules),
  ...bindingsAnalysers(bindingsRules),
];
