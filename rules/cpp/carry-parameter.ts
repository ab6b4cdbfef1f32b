import type { CppRule } from "../../src/cpp/api.js";

export default {
  id: "carry-parameter",
  summary: "Pass a type in a new parameter before its pointer.",
  reason:
    "Every caller knows the type, but they pass different ones. A function whose address is taken, a virtual one, " +
    "and one with C linkage in a public header keep their signatures.",
  minLlvm: 10,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
static Value *at(IRBuilder<> &B, Value *P) { return B.CreateConstGEP1_32(P, 1); }
void emit(IRBuilder<> &B, Value *Raw, Type *A, Type *C) {
  at(B, B.CreateBitCast(Raw, A->getPointerTo()));
  at(B, B.CreateBitCast(Raw, C->getPointerTo()));
}
`,
    after: `using namespace llvm;
static Value *at(IRBuilder<> &B, Type *PElemTy, Value *P) { return B.CreateConstGEP1_32(PElemTy, P, 1); }
void emit(IRBuilder<> &B, Value *Raw, Type *A, Type *C) {
  at(B, A, Raw);
  at(B, C, Raw);
}
`,
  },
} satisfies CppRule;
