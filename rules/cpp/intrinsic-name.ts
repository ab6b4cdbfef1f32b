import {
  type CppRule,
  fixed,
  note,
  opaqueIntrinsicName,
  reachesLookup,
  releaseOfExtraSuffix,
  stringIn,
} from "../../src/cpp/api.js";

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
  strings: /"llvm\.[\w.]*\.(?:nx)?(?:v\d+)?p\d+[a-z]/,
  isOptional: true,

  visitString(literal, site) {
    const name = stringIn(literal) ?? "";
    const { opaque, edits = [], isKnown } = opaqueIntrinsicName(name) ?? {};
    if (!opaque) return;
    const release = releaseOfExtraSuffix(name);
    if (release)
      return note(`This intrinsic is "${opaque}" with opaque pointers, and "${opaque}.p0" from LLVM ${release}.`);
    if (!isKnown || literal.first < literal.last || !reachesLookup(site, literal))
      return note(`If this names an intrinsic of today's IR, write "${opaque}".`);
    const start = site.editor.startOf(literal.first) + 1;
    const moved = edits.map((edit) => site.editor.splice(start + edit.start, start + edit.end, edit.text));
    return fixed(`The intrinsic is now ${opaque}.`, moved, { breaksIn: 15 });
  },
} satisfies CppRule;
