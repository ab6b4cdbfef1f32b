import { innermostOperand, isUntypedAliasee, noOpConstantAt } from "../../src/ir/constants.js";
import { defineIrRule } from "../../src/ir/rule.js";
import { CONSTANT_OPERATIONS } from "../../src/ir/vocabulary.js";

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

  visit: (_file, report) => ({
    statement(statement) {
      for (let index = 0; index < statement.tokens.length; index++) {
        const constant = noOpConstantAt(statement, index);
        if (!constant) continue;
        const { expression } = constant;
        const operand = innermostOperand(statement, constant);
        const value = statement.at(operand.first);
        const needsType = isUntypedAliasee(statement, expression) && !CONSTANT_OPERATIONS.has(value.text);
        // MIR puts a constant in backquotes, but not a global.
        const isQuoted = statement.at(expression.last + 1).text === "`" && value.kind === "global";
        const quote = isQuoted ? statement.tokens.findLastIndex(({ text }, i) => i < index && text === "`") : -1;
        const { start } = statement.at(quote < 0 ? index : quote);
        report.fix(statement.at(index).start, `This constant \`${statement.at(index).text}\` folds to its operand.`, [
          ...statement.replaceRange(start, value.start, needsType ? `${constant.type} ` : ""),
          ...statement.replaceRange(
            statement.at(operand.last).end,
            statement.at(expression.last + Number(quote >= 0)).end,
            "",
          ),
        ]);
        index = operand.first - 1;
      }
    },
  }),
});
