import { type CppRule, mlirUsesIn, note } from "../../src/cpp/api.js";

const ADVICE = {
  construction: "Unless its first argument is a context, this builds a typed pointer: pass the context",
  query: "An opaque !llvm.ptr has no element type: take it from the operation that makes or uses the pointer",
};

export default {
  id: "mlir-pointer",
  summary: "Point out the typed pointers of MLIR's LLVM dialect.",
  reason:
    "LLVM 18 removed typed pointers from the dialect: LLVMPointerType::get takes a context, getElementType is " +
    "gone, and loads, GEPs and allocas name their type. MLIR is not migrated.",
  minLlvm: 15,
  example: {
    file: "Lowering.cpp",
    before: `using namespace mlir;
Type bytes(OpBuilder &b) { return LLVM::LLVMPointerType::get(b.getI8Type()); }
`,
  },
  triggers: ["LLVMPointerType", "getElementType"],
  requires: /\bLLVMPointerType\b(?!\s*\()/,
  showsEarly: true,
  isOptional: true,

  visitWord({ file, offset }, _, project) {
    const use = mlirUsesIn(project, file).get(offset);
    return use && note(`${ADVICE[use]}. MLIR is not edited.`);
  },
} satisfies CppRule;
