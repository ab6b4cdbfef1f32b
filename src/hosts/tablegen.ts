import type { Analyser } from "../engine/analyser.js";
import { blaming } from "../engine/errors.js";
import type { Proposal } from "../engine/finding.js";
import type { RuleInfo } from "../engine/rule.js";
import { argumentsAt } from "./call-arguments.js";
import type { SpelledCall } from "./untyped-calls.js";

export interface TableGenRule extends RuleInfo {
  /** The message of a note on this call, if it deserves one. */
  visitCall(call: SpelledCall): string | undefined;
}

const TRIGGER = /Create|PtrTy|Pointer/;
const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"/g;
const CALL = /(?:(?<![\w:])(?:(?:::)?llvm::)?(\w+)::|\.|->|::)\s*((?:Create|get)\w*)\s*\(/dg;

/** Strings stay, because TableGen keeps C++ in them as well as in `[{ }]`. */
function withoutComments(text: string): string {
  return text.replace(COMMENT_OR_STRING, (token) => (token.startsWith('"') ? token : " ".repeat(token.length)));
}

/** Finds the calls in the C++ that a TableGen file holds. It is in fragments, so no parser could read it. */
export function tableGenAnalyser(rules: readonly TableGenRule[]): Analyser {
  return {
    languages: ["tablegen"],
    analyse({ text }) {
      if (!TRIGGER.test(text)) return [];
      const code = withoutComments(text);
      const proposals: Proposal[] = [];
      for (const match of code.matchAll(CALL)) {
        const [head, owner, name = ""] = match;
        const args = argumentsAt(code, match.index + head.length);
        if (!args) continue;
        const offset = match.indices?.[2]?.[0] ?? match.index;
        for (const rule of rules) {
          const message = blaming(rule.id, () => rule.visitCall({ name, owner, args }));
          if (message) proposals.push({ rule: rule.id, status: "note", offset, message });
        }
      }
      return proposals;
    },
  };
}
