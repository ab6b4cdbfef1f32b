import {
  type CppRule,
  locate,
  manual,
  note,
  ofFamily,
  placeOf,
  pointeeOf,
  quoted,
  testsChangedBy,
  withRole,
} from "../../src/cpp/api.js";

export default {
  id: "class-test",
  summary: "Report tests of a value's class that a cast or a GEP of zeros reaches.",
  reason:
    "With opaque pointers a bitcast is its operand, and a constant GEP of zeros its base, so isa, dyn_cast and " +
    "LLVMIsA see the value that was behind it. The cast stays until the test is dealt with.",
  minLlvm: 15,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
bool isSlot(IRBuilder<> &B, Value *P) {
  P = B.CreateBitCast(P, B.getInt8PtrTy());
  return isa<AllocaInst>(P);
}
`,
  },
  triggers: [
    ...withRole("bitcast", "pointer cast", "byte pointer cast", "bit or pointer cast", "general cast"),
    ...ofFamily("gep"),
  ],
  showsEarly: true,
  isOptional: true,

  visitCall(call, site) {
    return testsChangedBy(site, call).map(({ test, subject, isKnownToReach }) => ({
      ...(isKnownToReach ? manual : note)(
        `This test may change its answer: ${quoted(subject)} can come from ${locate(placeOf(call))}, which with ` +
          "opaque pointers gives its operand itself.",
        [pointeeOf(site, subject)],
      ),
      at: placeOf(test),
    }));
  },
} satisfies CppRule;
