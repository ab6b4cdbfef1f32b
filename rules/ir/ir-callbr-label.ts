import { defineIrRule } from "../../src/ir/rule.js";
import { labelConstraintEdits } from "../../src/ir/syntax/callbr.js";

export default defineIrRule({
  id: "ir-callbr-label",
  summary: "Replace the `i8* blockaddress(…)` arguments of a `callbr` with label constraints.",
  reason:
    "LLVM 15, the first release with opaque pointers by default, stopped passing the destinations of `asm goto` as " +
    "pointers. Its verifier rejects the old form, however the pointers are spelled.",
  example: {
    file: "example.ll",
    before: 'callbr void asm "", "r,X"(i32 %x, i8* blockaddress(@f, %out)) to label %next [label %out]\n',
    after: 'callbr void asm "", "r,!X"(i32 %x) to label %next [label %out]\n',
  },
  words: ["callbr"],

  visit: (_file, report) => ({
    word(statement, keyword) {
      if (!statement.tokens.some(({ text }) => text === "blockaddress")) return;
      if (statement.tokens.some(({ kind, text }) => kind === "string" && /[",]![iX]/.test(text))) return;
      // With no destination, an address is an ordinary argument.
      if (statement.tokens.some(({ text }, i) => text === "[" && statement.at(i + 1).text === "]")) return;
      const { start } = statement.at(keyword);
      const edits = labelConstraintEdits(statement, keyword);
      const message =
        "From LLVM 15 the destinations of a `callbr` are not pointers. " +
        "Drop each destination's `blockaddress` argument, put `!` before its constraint, move that after the other " +
        "inputs, and renumber the operands in the assembly.";
      if (edits) report.fix(start, "The destinations of a `callbr` are label constraints, not pointers.", edits);
      else report.leave(statement, start, message);
    },
  }),
});
