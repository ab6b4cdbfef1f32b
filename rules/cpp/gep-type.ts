import { accessOf, type CppRule, ofFamily, supplyType } from "../../src/cpp/api.js";

export default {
  id: "gep-type",
  summary: "Pass the base's element type to GEPs and pointer differences.",
  reason:
    "LLVM 14 removed the GEP builders without a type and LLVM 16 those of the C API. A null type still compiles, " +
    "and crashes from LLVM 13.",
  minLlvm: 10,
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
  triggers: ofFamily("gep", "difference"),

  visitCall(call, site) {
    const gep = accessOf(site.project, call);
    return gep && /gep|difference/.test(gep.signature.family) ? supplyType(site, gep, "the element type") : undefined;
  },
} satisfies CppRule;
