import {
  type CppRule,
  editsIn,
  fixed,
  foldConstant,
  foldEqualArms,
  isPlain,
  placeAt,
  rangeOf,
  truthOf,
} from "../../src/cpp/api.js";

export default {
  id: "constant-condition",
  summary: "Simplify a condition that an edit made constant.",
  reason:
    "A question about the pointer mode now has one answer, so its other branch is dead and its assertion says nothing.",
  minLlvm: 10,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
void emit(LLVMContext &C) {
  if (C.supportsTypedPointers())
    emitTyped();
  else
    emitOpaque();
}
`,
    after: `using namespace llvm;
void emit(LLVMContext &C) {
  emitOpaque();
}
`,
  },

  cleanUp(history, site) {
    return site.body.steps.flatMap((expr) => {
      const truth = truthOf(site, expr);
      const isOurs =
        truth !== undefined &&
        isPlain(site, expr) &&
        editsIn(history, rangeOf(site.body, expr)).some(({ start, end }) => start < end);
      const edits = isOurs ? foldConstant(site, expr, truth) : foldEqualArms(history, site, expr);
      return edits
        ? fixed("Simplified a condition that is now constant.", edits, { at: placeAt(site.body, expr.first) })
        : [];
    });
  },
} satisfies CppRule;
