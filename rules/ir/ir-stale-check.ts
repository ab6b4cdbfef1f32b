import { regenerationAdvice } from "../../src/ir/generated.js";
import { defineIrRule } from "../../src/ir/rule.js";
import { doubtAbout } from "../../src/ir/stale.js";
import { typedPointersInCommands } from "../../src/ir/stale-commands.js";
import { unusedStructChecks } from "../../src/ir/stale-structs.js";

export default defineIrRule({
  id: "ir-stale-check",
  summary: "Point out a check that may no longer match, where only running the test can tell.",
  reason:
    "From LLVM 15 passes no longer create pointer casts, fold all-zero `getelementptr`s, and print no struct " +
    "that only pointers mentioned.",
  example: { file: "example.ll", before: "; CHECK: %raw = bitcast i32* %p to i8*\n" },

  visit(file, report) {
    const note = (offset: number, reason: string) => report.note(offset, reason + file.fact(regenerationAdvice));
    let isTyped = false;
    return {
      statement(statement) {
        isTyped ||= statement.pointers.length > 0;
        const doubt = statement.setting === "check" && doubtAbout(statement, file);
        if (doubt) note(doubt.offset, doubt.reason);
      },
      finish() {
        for (const offset of isTyped ? unusedStructChecks(file) : []) {
          note(offset, "Only pointers mention this struct, so LLVM may no longer print its definition.");
        }
        for (const offset of typedPointersInCommands(file)) {
          note(offset, "This command spells a typed pointer, which LLVM now prints as `ptr`.");
        }
      },
    };
  },
});
