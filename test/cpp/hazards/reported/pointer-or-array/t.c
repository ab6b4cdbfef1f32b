// One query serves pointers and arrays.
#include <llvm-c/Core.h>
#include <stddef.h>

static LLVMValueRef element_slot(LLVMBuilderRef b, LLVMTypeRef t) {
  switch (LLVMGetTypeKind(t)) {
  case LLVMPointerTypeKind:
  case LLVMArrayTypeKind:
    return LLVMBuildAlloca(b, LLVMGetElementType(t), "");
  default:
    return NULL;
  }
}
void build(LLVMModuleRef m, LLVMBuilderRef b) {
  LLVMContextRef c = LLVMGetModuleContext(m);
  element_slot(b, LLVMPointerType(LLVMDoubleTypeInContext(c), 0));
  element_slot(b, LLVMArrayType(LLVMInt32TypeInContext(c), 4));
}
