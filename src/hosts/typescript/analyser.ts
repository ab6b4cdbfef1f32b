import type { Analyser, AnalysisContext } from "../../engine/analyser.js";
import type { Proposal } from "../../engine/finding.js";
import type { Source } from "../../engine/source.js";
import type { IrRule } from "../../ir/rule.js";
import { HOLE, irPiecesOf, migrateEmbeddedIr, type Piece } from "../embedded.js";
import { notesOn } from "../notes.js";
import { BINDINGS_NAME, bindingsCalls } from "./bindings.js";
import { fragmentOf, regularExpressionsIn } from "./fragments.js";
import { parse, syntaxErrorCount } from "./parse.js";
import { mayEmitIr } from "./prefilter.js";
import type { TypeScriptRule } from "./rule.js";
import { type StringExpression, stringsIn } from "./strings.js";

/** Shows that a file emits IR, though none of its strings is a whole statement. */
const ONLY_IN_IR = new RegExp(String.raw`\bi\d+\*+ (?:[%@${HOLE}]|null)|\baddrspace\(|\b(?:getelementptr|bitcast) `);

export function typeScriptAnalyser(rules: readonly TypeScriptRule[], irRules: readonly IrRule[]): Analyser {
  function analyse(source: Source, context: AnalysisContext): Proposal[] {
    const { text } = source;
    const namesBindings = BINDINGS_NAME.test(text);
    if (!namesBindings && !mayEmitIr(text)) return [];

    const file = parse(source);
    const calls = namesBindings ? bindingsCalls(file) : [];
    const ir: (readonly Piece[])[] = [];
    const others: StringExpression[] = [];
    for (const string of stringsIn(file, text)) {
      const pieces = irPiecesOf(string.pieces, text);
      if (pieces) ir.push(pieces);
      else others.push(string);
    }
    const fragments = others.map((string) => fragmentOf(string, text));
    const emitsIr = ir.length > 0 || calls.length > 0 || fragments.some(({ value }) => ONLY_IN_IR.test(value));
    return [
      ...ir.flatMap((pieces) => migrateEmbeddedIr(source, pieces, irRules, context)),
      ...notesOn(emitsIr ? [...fragments, ...regularExpressionsIn(file)] : [], rules, (rule, fragment) =>
        rule.visitFragment?.(fragment),
      ),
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
