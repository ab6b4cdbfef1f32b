import { reachesLookup } from "../../src/cpp/flow/origins.js";
import { fixed, note } from "../../src/cpp/rewrite/outcome.js";
import type { CppRule } from "../../src/cpp/rule.js";
import { stringValue } from "../../src/cpp/syntax/forms.js";
import { remangle } from "../../src/ir/intrinsics/mangling.js";
import { isKnownIntrinsic } from "../../src/ir/intrinsics/table.js";
import { applyEdits } from "../../src/text/edits.js";

export default {
  id: "intrinsic-name",
  summary: "Respell typed intrinsic names in strings that look a function up or declare it.",
  reason:
    "With opaque pointers the suffix p0i8 is p0. A lookup under the old name misses, and a declaration under it " +
    "fails verification.",
  minLlvm: 15,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
Function *copy(Module &M) { return M.getFunction("llvm.memcpy.p0i8.p0i8.i64"); }
`,
    after: `using namespace llvm;
Function *copy(Module &M) { return M.getFunction("llvm.memcpy.p0.p0.i64"); }
`,
  },
  triggers: [],

  visitIntrinsicName(literal, facts) {
    const name = stringValue(literal) ?? "";
    const edits = /^[\w.]+$/.test(name) ? remangle(name, new Map(), true) : [];
    if (edits.length === 0) return;
    const opaque = applyEdits(name, edits);
    if (!isKnownIntrinsic(name) || !reachesLookup(facts.program, literal)) {
      return note(`If this names an intrinsic of today's IR, write "${opaque}".`);
    }
    const start = literal.start + 1;
    return fixed(
      `The intrinsic is now ${opaque}.`,
      edits.map((edit) => ({ ...edit, start: start + edit.start, end: start + edit.end })),
    );
  },
} satisfies CppRule;
