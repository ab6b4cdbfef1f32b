import type { Analyser } from "../../engine/analyser.js";
import { blaming } from "../../engine/errors.js";
import type { Proposal } from "../../engine/finding.js";
import { BINDINGS_NAME, bindingsCalls } from "./bindings.js";
import { parse } from "./parse.js";
import type { TypeScriptRule } from "./rule.js";

export function typeScriptAnalyser(rules: readonly TypeScriptRule[]): Analyser {
  return {
    languages: ["typescript"],
    analyse(source) {
      const proposals: Proposal[] = [];
      for (const call of BINDINGS_NAME.test(source.text) ? bindingsCalls(parse(source)) : []) {
        for (const rule of rules) {
          const message = blaming(rule.id, () => rule.visitCall?.(call));
          if (message) proposals.push({ rule: rule.id, status: "note", offset: call.offset, message });
        }
      }
      return proposals;
    },
  };
}
