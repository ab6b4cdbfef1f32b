import { defineIrRule } from "../../src/ir/rule.js";
import { folding, noOpConstantAt } from "../../src/ir/syntax/constants.js";
import type { Statement } from "../../src/ir/syntax/statement.js";

const OPAQUE_CAST = /bitcast ?\(ptr/;
const CONSTANT = /(?:bitcast|getelementptr|inbounds)\s*\(/;

export default defineIrRule({
  id: "ir-constant-cast",
  summary: "Fold constant pointer `bitcast`s and constant `getelementptr`s whose indices are all zero.",
  reason:
    "With opaque pointers LLVM folds both to their operand as it reads them, so a check line that spells one never matches.",
  example: {
    file: "example.ll",
    before: "@first = global i8* bitcast ([4 x i32]* @grid to i8*)\n",
    after: "@first = global ptr @grid\n",
  },
  words: ["bitcast", "getelementptr"],
  withoutStar: () => [OPAQUE_CAST],
  besideStar: () => [CONSTANT],

  visit(_file, report) {
    let folded: { statement: Statement; operand: number } | undefined;
    return {
      word(statement, index) {
        // What a folded constant holds directly is folded with it.
        if (folded?.statement === statement && index < folded.operand) return;
        const constant = noOpConstantAt(statement, index);
        if (!constant) return;
        const { edits, operand } = folding(statement, constant);
        const { text, start } = statement.at(index);
        report.fix(start, `This constant \`${text}\` folds to its operand.`, edits);
        folded = { statement, operand: operand.first };
      },
    };
  },
});
