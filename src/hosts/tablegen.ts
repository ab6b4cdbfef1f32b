import type { Analyser } from "../engine/analyser.js";
import type { RuleInfo } from "../engine/rule.js";
import { argumentsAt } from "./call-arguments.js";
import { notesOn } from "./notes.js";
import type { SpelledCall } from "./untyped-calls.js";

export interface TableGenRule extends RuleInfo {
  /** The message of a note on this call, if it deserves one. */
  visitCall?(call: SpelledCall): string | undefined;
  /** The same for a use of one of TableGen's own classes or records. */
  visitType?(type: SpelledCall): string | undefined;
}

const TRIGGER = /Create|PtrTy|Pointer|llvm_ptr/;
const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"/g;
const CALL = /(?:(?<![\w:])(?:(?:::)?llvm::)?(\w+)::|\.|->|::)\s*((?:Create|get)\w*)\s*\(/dg;

const TYPE =
  /(?<![\w:]|\b(?:class|def)\s+)(?:(LLVM\w*Pointer\w*)\s*<((?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*)>|(llvm_ptr\w+))/g;

/** The arguments between angle brackets, each without those of its own. */
function argumentsIn(list: string): string[] {
  const flat = list.replace(/<[^<>]*>/g, "");
  return flat === list ? list.split(",").filter((each) => each.trim()) : argumentsIn(flat);
}

/** Strings stay, because TableGen keeps C++ in them as well as in `[{ }]`. */
function withoutComments(text: string): string {
  return text.replace(COMMENT_OR_STRING, (token) => (token.startsWith('"') ? token : " ".repeat(token.length)));
}

/** Finds pointer types, and the calls in the C++ that a TableGen file holds. That is in fragments, so no parser could read it. */
export function tableGenAnalyser(rules: readonly TableGenRule[]): Analyser {
  return {
    languages: ["tablegen"],
    analyse({ text }) {
      if (!TRIGGER.test(text)) return [];
      const code = withoutComments(text);
      const calls = [...code.matchAll(CALL)].flatMap(({ 0: head, 1: owner, 2: name = "", index, indices }) => {
        const args = argumentsAt(code, index + head.length);
        return args ? [{ offset: indices?.[2]?.[0] ?? index, name, owner, args }] : [];
      });
      const types = Array.from(code.matchAll(TYPE), ({ index, 1: name, 2: list = "", 3: record = "" }) => ({
        offset: index,
        name: name ?? record,
        args: argumentsIn(list),
      }));
      return [
        ...notesOn(calls, rules, (rule, call) => rule.visitCall?.(call)),
        ...notesOn(types, rules, (rule, type) => rule.visitType?.(type)),
      ];
    },
  };
}
