import { regenerationAdvice } from "../../src/ir/lit/generated.js";
import { mayHaveModeFlag, modeFlagsOf, runsBothModes } from "../../src/ir/lit/run-flags.js";
import { defineIrRule } from "../../src/ir/rule.js";
import type { Range } from "../../src/text/ranges.js";

export default defineIrRule({
  id: "ir-run-flag",
  summary: "Remove `-opaque-pointers` and `-no-opaque-pointers` from `RUN` lines.",
  reason: "Opaque pointers are the default from LLVM 15. LLVM 17 has no other mode, and its tools reject both flags.",
  example: {
    file: "example.ll",
    before: "; RUN: opt -opaque-pointers=0 -S < %s | FileCheck %s\n",
    after: "; RUN: opt -S < %s | FileCheck %s\n",
  },
  respells: true,
  wants: mayHaveModeFlag,

  visit: (file, report) => ({
    finish() {
      const flags = file.runs.flatMap((run) => modeFlagsOf(file.text, run));
      for (const { parts } of flags) {
        const { start, end } = parts.at(-1) as Range;
        const offset = start + file.text.slice(start, end).search(/\S/);
        report.fix(
          offset,
          "There is one pointer mode, and no flag for it.",
          parts.map((part) => ({ ...part, text: "" })),
        );
      }
      const first = flags[0]?.parts[0];
      if (first && runsBothModes(file.text, file.runs)) {
        const message =
          "This test ran both pointer modes, and now runs one twice. Remove the typed run and the checks that only it used.";
        report.note(first.start + 1, message + file.fact(regenerationAdvice));
      }
    },
  }),
});
