import { defineIrRule } from "../../src/ir/rule.js";
import { outdatedUseLists } from "../../src/ir/syntax/use-lists.js";

export default defineIrRule({
  id: "ir-use-list-order",
  summary: "Report a `uselistorder` whose value gains or loses uses.",
  reason:
    "From LLVM 15 a constant cast of a global is the global, and all null pointers of an address space are one value. " +
    "LLVM rejects a `uselistorder` that does not list every use.",
  example: {
    file: "example.ll",
    before: "@a = global i8* null\n@b = global i8* null\n@c = global i32* null\nuselistorder i8* null, { 1, 0 }\n",
  },

  visit: (file, report) => ({
    finish() {
      for (const offset of file.text.includes("uselistorder") ? outdatedUseLists(file) : []) {
        report.manual(
          offset,
          "With opaque pointers this value has other uses. List them all, or delete the directive.",
        );
      }
    },
  }),
});
