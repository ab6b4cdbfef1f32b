import type { Analyser, AnalysisContext } from "../../engine/analyser.js";
import { blaming } from "../../engine/errors.js";
import type { Proposal } from "../../engine/finding.js";
import type { Source } from "../../engine/source.js";
import type { IrRule } from "../../ir/rule.js";
import { isProvablyIr, migrateEmbeddedIr, type Piece } from "../embedded.js";
import { BINDINGS_NAME, bindingsCalls } from "./bindings.js";
import { fragmentOf, HOLE, regularExpressionsIn, spelledBy } from "./fragments.js";
import { parse, syntaxErrorCount } from "./parse.js";
import { mayEmitIr } from "./prefilter.js";
import type { TypeScriptRule } from "./rule.js";
import { type StringExpression, stringsIn } from "./strings.js";

/** A word and a hole, such as `load ${name}*`, could be a message or a glob. */
const TOO_SHORT_TO_TELL = new RegExp(String.raw`^\s*\w+ ${HOLE}\**\s*$`);

/** Shows that a file emits IR, though none of its strings is a whole statement. */
const ONLY_IN_IR = new RegExp(String.raw`\bi\d+\*+ (?:[%@${HOLE}]|null)|\baddrspace\(|\b(?:getelementptr|bitcast) `);

/** The pieces that are IR, if any are. A hole at the start may be indentation, or the IR so far. */
function irPiecesOf({ pieces }: StringExpression, text: string): readonly Piece[] | undefined {
  const readings = pieces[0]?.kind === "hole" ? [pieces, pieces.slice(1)] : [pieces];
  return readings.find((reading) => isProvablyIr(text, reading) && !TOO_SHORT_TO_TELL.test(spelledBy(reading, text)));
}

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
    if (!namesBindings && !mayEmitIr(text)) return [];

    const file = parse(source);
    const calls = namesBindings ? bindingsCalls(file) : [];
    const ir: (readonly Piece[])[] = [];
    const others: StringExpression[] = [];
    for (const string of stringsIn(file, text)) {
      const pieces = irPiecesOf(string, text);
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
