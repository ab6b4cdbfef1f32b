import type { Analyser } from "../engine/analyser.js";
import type { IrRule } from "../ir/rule.js";
import { withLineFeeds } from "../ir/syntax/lines.js";
import { cppStringsIn } from "./cpp-strings.js";
import { irPiecesOf, migrateEmbeddedIr, type Piece, spelledBy } from "./embedded.js";
import { notesOn } from "./notes.js";
import type { TypeScriptRule } from "./typescript/rule.js";

const IR_WORDS =
  /(?<![#\w])de(?:fine|clare) [^\n@]{1,400}@|[%@][\w.]+ = [a-z]|store i\d|\* @\w|\* blockaddress|" = (?:tail )?(?:load|alloca|getelementptr|bitcast|inttoptr|call|phi) |"(?: |\\t)+(?:store|ret|call) [i%"v]/;

/** Migrates the strings of C and C++ that hold IR. Where a file builds IR from pieces, the rest of them get notes. */
export function cppLiteralAnalyser(rules: readonly IrRule[], fragmentRules: readonly TypeScriptRule[]): Analyser {
  return {
    languages: ["cpp"],
    analyse(source, context) {
      const text = withLineFeeds(source.text);
      if (!IR_WORDS.test(text)) return [];
      const ir: (readonly Piece[])[] = [];
      const others: (readonly Piece[])[] = [];
      let buildsIr = false;
      for (const { pieces, isBuilt } of cppStringsIn(text)) {
        const reading = irPiecesOf(pieces, text);
        (reading ? ir : others).push(reading ?? pieces);
        buildsIr ||= isBuilt && reading !== undefined;
      }
      const fragments = (buildsIr ? others : []).map((pieces) => ({
        offset: pieces[0]?.start ?? 0,
        value: spelledBy(pieces, text),
        user: "",
      }));
      return [
        ...ir.flatMap((pieces) => migrateEmbeddedIr(source, pieces, rules, context)),
        ...notesOn(fragments, fragmentRules, (rule, fragment) => rule.visitFragment?.(fragment)),
      ];
    },
  };
}
