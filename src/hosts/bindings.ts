/** Finds the calls in a Rust or Python file that uses LLVM's bindings. Only their spelling is known. */
import type { Analyser } from "../engine/analyser.js";
import type { RuleInfo } from "../engine/rule.js";
import { argumentsAt } from "./call-arguments.js";
import { notesOn } from "./notes.js";

/** A call, or the mention of an attribute. */
export interface BindingsUse {
  readonly offset: number;
  readonly name: string;
  /** The code just before the name, with no space around its dots: `self.builder.` */
  readonly before: string;
  /** Absent if it is no call. */
  readonly args: readonly string[] | undefined;
  /** The whole file, with blanks for its comments and in its strings. */
  readonly code: string;
}

export interface BindingsRule extends RuleInfo {
  readonly language: keyof typeof COMMENT_OR_STRING;
  /** What the code of a file that uses the bindings has. */
  readonly evidence: RegExp;
  readonly names: readonly string[];
  /** The message of a note on this use, if it deserves one. */
  visitUse(use: BindingsUse): string | undefined;
}

const COMMENT_OR_STRING = {
  rust: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|\bb?r(#*)"[\s\S]*?(?:"\1|$)|"(?:[^"\\]+|\\[\s\S])*"?|'(?:[^'\\\n]|\\.)'/g,
  python: /#.*|("""|''')[\s\S]*?(?:\1|$)|"(?:[^"\\\n]+|\\[\s\S])*"?|'(?:[^'\\\n]+|\\[\s\S])*'?/g,
};

const LOOK_BEHIND = 100;

function usesIn(text: string, { language, evidence, names }: BindingsRule): BindingsUse[] {
  if (!evidence.test(text)) return [];
  const code = text.replace(COMMENT_OR_STRING[language], (token) =>
    (/^[/#]/.test(token) ? "" : '"').padEnd(token.length),
  );
  if (!evidence.test(code)) return [];
  // A definition or a declaration is no use.
  const mention = new RegExp(String.raw`(?<!\b(?:fn|def) )\b(${names.join("|")})\b(\s*\()?`, "g");
  return Array.from(code.matchAll(mention), ({ 0: head, 1: name = "", 2: opener, index }) => ({
    offset: index,
    name,
    before: code.slice(Math.max(0, index - LOOK_BEHIND), index).replace(/\s*\.\s*/g, "."),
    args: opener ? argumentsAt(code, index + head.length) : undefined,
    code,
  }));
}

export function bindingsAnalysers(rules: readonly BindingsRule[]): Analyser[] {
  return rules.map((rule) => ({
    languages: [rule.language],
    analyse: ({ text }) => notesOn(usesIn(text, rule), [rule], (_, use) => rule.visitUse(use)),
  }));
}
