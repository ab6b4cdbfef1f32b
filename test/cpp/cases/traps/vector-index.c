// A GEP with a vector index gives a vector of pointers.
#include <llvm-c/Core.h>

void build(LLVMModuleRef m, LLVMBuilderRef b) {
  LLVMTypeRef real = LLVMFloatTypeInContext(LLVMGetModuleContext(m));
  LLVMValueRef one = LLVMConstInt(LLVMInt32TypeInContext(LLVMGetModuleContext(m)), 1, 0), lanes[] = {one, one};
  LLVMValueRef slot = LLVMBuildAlloca(b, real, ""), index = LLVMConstVector(lanes, 2);
  LLVMValueRef pointers = LLVMBuildGEP(b, slot, &index, 1, "");
  LLVMBuildAlloca(b, LLVMGetElementType(LLVMTypeOf(pointers)), ""); // expect: note
}
