import { OPAQUE_BY_DEFAULT } from "../../src/engine/options.js";
import type { RuleInfo } from "../../src/engine/rule.js";
import { REPAIR_CHECK } from "../../src/repair/verdict.js";

// Only a run of the test can tell, so `src/repair` reports for this rule.
const rule: RuleInfo = {
  id: REPAIR_CHECK,
  summary:
    "With `--repair-checks`, run each migrated test, and edit the checks whose lines opaque pointers have changed.",
  reason:
    "From LLVM 15 passes create no pointer casts, fold all-zero `getelementptr`s, choose other element types, and so " +
    "number values anew. A test whose output changes in any other way is reported, and not edited.",
  minLlvm: OPAQUE_BY_DEFAULT,
  example: {
    file: "example.ll",
    before:
      "; RUN: opt -S -passes=instcombine %s | FileCheck %s\n" +
      "; CHECK: [[C:%.*]] = bitcast i32* %p to i8*\n; CHECK-NEXT: store i8 2, i8* [[C]]\n" +
      "define void @f(i32* %p) {\n  %c = bitcast i32* %p to i8*\n  %v = add i8 1, 1\n  store i8 %v, i8* %c\n  ret void\n}\n",
    after:
      "; RUN: opt -S -passes=instcombine %s | FileCheck %s\n; CHECK: store i8 2, ptr %p\n" +
      "define void @f(ptr %p) {\n  %c = bitcast ptr %p to ptr\n  %v = add i8 1, 1\n  store i8 %v, ptr %c\n  ret void\n}\n",
    toolFlags: "--repair-checks /usr/lib/llvm-15/bin",
  },
};

export default rule;
