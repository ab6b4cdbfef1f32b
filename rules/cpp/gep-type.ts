import { callsOf, supplyType } from "../../src/cpp/rewrite/element-types.js";
import type { CppRule } from "../../src/cpp/rule.js";

export default {
  id: "gep-type",
  summary: "Pass the base's element type to GEPs and pointer differences.",
  reason:
    "LLVM 14 removed the GEP builders without a type and LLVM 16 those of the C API. A null type still compiles, " +
    "and crashes from LLVM 13.",
  minLlvm: 13,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
Value *at(IRBuilder<> &B, Value *P, Value *I) {
  P = B.CreateBitCast(P, B.getDoubleTy()->getPointerTo());
  return B.CreateGEP(P, I);
}
`,
    after: `using namespace llvm;
Value *at(IRBuilder<> &B, Value *P, Value *I) {
  return B.CreateGEP(B.getDoubleTy(), P, I);
}
`,
  },
  needsTypes: true,
  triggers: callsOf("gep", "difference"),

  visitCall(call, facts) {
    const gep = facts.asTypedCall(call);
    return gep && supplyType(facts, call, gep, "the element type");
  },
} satisfies CppRule;
