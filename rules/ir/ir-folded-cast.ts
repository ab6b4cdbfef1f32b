import { foldedUses } from "../../src/ir/casts/folded-uses.js";
import { foldsCasts } from "../../src/ir/lit/run-lines.js";
import { defineIrRule } from "../../src/ir/rule.js";

const CAST = /bitcast/;

export default defineIrRule({
  id: "ir-folded-cast",
  summary: "Where a test's own passes fold a pointer cast away, make the checks that use its result name its operand.",
  reason:
    "From LLVM 15 a cast between pointers does nothing, and InstCombine, InstSimplify, EarlyCSE, GVN and NewGVN " +
    "replace it with its operand, so its name is no longer printed.",
  example: {
    file: "example.ll",
    before:
      "; RUN: opt -S -passes=gvn %s | FileCheck %s\n; CHECK: ret i8* %raw\n" +
      "define i8* @f(i32* %p) {\n  %raw = bitcast i32* %p to i8*\n  ret i8* %raw\n}\n",
    after:
      "; RUN: opt -S -passes=gvn %s | FileCheck %s\n; CHECK: ret ptr %p\n" +
      "define ptr @f(ptr %p) {\n  %raw = bitcast ptr %p to ptr\n  ret ptr %raw\n}\n",
  },

  words: ["bitcast"],
  withoutStar: () => [],
  besideStar: ({ runs }, setting) => (setting === "code" && runs.some(foldsCasts) ? [CAST] : []),

  visit(file, report, { dropIrCasts }) {
    // Deleting the casts updates their checks.
    if (dropIrCasts) return {};
    const names = new Set<string>();
    return {
      word(statement, index) {
        if (statement.setting === "code" && index === 2 && statement.pointers.length > 0) {
          names.add(statement.at(0).text);
        }
      },
      finish() {
        for (const { name, ...edit } of names.size > 0 && file.runs.some(foldsCasts) ? foldedUses(file, names) : []) {
          report.fix(edit.start, `The test's passes now replace the cast \`${name}\` with \`${edit.text}\`.`, [edit]);
        }
      },
    };
  },
});
