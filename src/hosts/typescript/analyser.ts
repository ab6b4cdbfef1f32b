import type { Analyser, AnalysisContext } from "../../engine/analyser.js";
import { blaming } from "../../engine/errors.js";
import type { Proposal } from "../../engine/finding.js";
import type { Source } from "../../engine/source.js";
import type { IrRule } from "../../ir/rule.js";
import { OPCODES } from "../../ir/vocabulary.js";
import { isProvablyIr, migrateEmbeddedIr } from "../embedded.js";
import { BINDINGS_NAME, bindingsCalls } from "./bindings.js";
import { fragmentOf, HOLE, spelledBy } from "./fragments.js";
import { parse, syntaxErrorCount } from "./parse.js";
import type { TypeScriptRule } from "./rule.js";
import { type StringExpression, stringsIn } from "./strings.js";

/** Cheap, and true of nearly no file that emits no IR. */
const MAY_EMIT_IR = new RegExp(
  [
    String.raw`(?:\b|\\[nt])de(?:fine|clare) [^@\n]{1,300}@`,
    String.raw`= (?:${[...OPCODES].join("|")}|type|global|constant) [\w%$[<{"'\`]`,
    String.raw`(?:^|["'\`]|\\[nt])[ \t]*(?:store|ret|call|tail call|invoke) [\w%$[<{"'\`]`,
    String.raw`\bi\d+\*|addrspace\(|getelementptr|\bllvm\.[a-z]+\.|@[^\n=]{1,80} = [a-z_ ]{0,80}(?:global|constant) `,
  ].join("|"),
  "m",
);

/** A word and a hole, such as `load ${name}*`, could be a message or a glob. */
const TOO_SHORT_TO_TELL = new RegExp(String.raw`^\s*\w+ ${HOLE}\**\s*$`);

/** Shows that a file emits IR, though none of its strings is a whole statement. */
const ONLY_IN_IR = new RegExp(String.raw`\bi\d+\*+ (?:[%@${HOLE}]|null)|\baddrspace\(|\b(?:getelementptr|bitcast) `);

function notesOn<Site extends { readonly offset: number }>(
  sites: readonly Site[],
  rules: readonly TypeScriptRule[],
  visit: (rule: TypeScriptRule, site: Site) => string | undefined,
): Proposal[] {
  return sites.flatMap((site) =>
    rules.flatMap((rule): Proposal[] => {
      const message = blaming(rule.id, () => visit(rule, site));
      return message ? [{ rule: rule.id, status: "note", offset: site.offset, message }] : [];
    }),
  );
}

export function typeScriptAnalyser(rules: readonly TypeScriptRule[], irRules: readonly IrRule[]): Analyser {
  function analyse(source: Source, context: AnalysisContext): Proposal[] {
    const { text } = source;
    const namesBindings = BINDINGS_NAME.test(text);
    if (!namesBindings && !(/\*|llvm\./.test(text) && MAY_EMIT_IR.test(text))) return [];

    const file = parse(source);
    const calls = namesBindings ? bindingsCalls(file) : [];
    const ir: StringExpression[] = [];
    const others: StringExpression[] = [];
    for (const string of stringsIn(file, text)) {
      const isIr = isProvablyIr(text, string.pieces) && !TOO_SHORT_TO_TELL.test(spelledBy(string.pieces, text));
      (isIr ? ir : others).push(string);
    }
    const fragments = others.map((string) => fragmentOf(string, text));
    const emitsIr = ir.length > 0 || calls.length > 0 || fragments.some(({ value }) => ONLY_IN_IR.test(value));
    return [
      ...ir.flatMap(({ pieces }) => migrateEmbeddedIr(source, pieces, irRules, context)),
      ...notesOn(emitsIr ? fragments : [], rules, (rule, fragment) => rule.visitFragment?.(fragment)),
      ...notesOn(calls, rules, (rule, call) => rule.visitCall?.(call)),
    ];
  }

  return {
    languages: ["typescript"],
    analyse,
    findBreakage: (before, after, edits) =>
      syntaxErrorCount(before) < syntaxErrorCount(after) ? edits[0]?.start : undefined,
  };
}
