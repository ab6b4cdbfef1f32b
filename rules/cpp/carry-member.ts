import type { CppRule } from "../../src/cpp/api.js";

export default {
  id: "carry-member",
  summary: "Keep a type in a twin of the member that holds its pointer.",
  reason:
    "Every write of the member knows its type, but the types differ. The member has to be private, or its class " +
    "in no include folder, since others may be built against its layout.",
  minLlvm: 10,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
struct Frame {
  Value *Top;
  void enter(IRBuilder<> &B, Value *Raw, Type *Layout) {
    Top = B.CreateBitCast(Raw, Layout->getPointerTo());
  }
  Value *read(IRBuilder<> &B) { return B.CreateLoad(Top); }
};
`,
    after: `using namespace llvm;
struct Frame {
  Value *Top;
  Type *TopElemTy;
  void enter(IRBuilder<> &B, Value *Raw, Type *Layout) {
    TopElemTy = Layout;
    Top = Raw;
  }
  Value *read(IRBuilder<> &B) { return B.CreateLoad(TopElemTy, Top); }
};
`,
  },
} satisfies CppRule;
