import type { CppRule } from "../../src/cpp/api.js";

export default {
  id: "carry-local",
  summary: "Keep a type in a new local beside its pointer.",
  reason:
    "Where branches disagree, or what names the type goes out of scope or has a side effect, no one expression " +
    "names it at the site. The rule that needs the type asks for the local.",
  minLlvm: 10,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
Value *read(IRBuilder<> &B, Value *Raw, bool Wide) {
  Value *P = B.CreateIntToPtr(Raw, B.getInt8PtrTy());
  if (Wide) {
    P = B.CreateIntToPtr(Raw, B.getInt64Ty()->getPointerTo());
  }
  return B.CreateLoad(P);
}
`,
    after: `using namespace llvm;
Value *read(IRBuilder<> &B, Value *Raw, bool Wide) {
  Type *PElemTy = B.getInt8Ty();
  Value *P = B.CreateIntToPtr(Raw, B.getPtrTy());
  if (Wide) {
    PElemTy = B.getInt64Ty();
    P = B.CreateIntToPtr(Raw, B.getPtrTy());
  }
  return B.CreateLoad(PElemTy, P);
}
`,
  },
} satisfies CppRule;
