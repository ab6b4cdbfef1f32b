// The elements that a list leaves out are 0.
#include "llvm-c/Core.h"

void build(LLVMModuleRef m, LLVMBuilderRef b) {
  LLVMContextRef c = LLVMGetModuleContext(m);
  LLVMTypeRef fields[] = {LLVMInt16TypeInContext(c), LLVMDoubleTypeInContext(c)};
  LLVMValueRef slot = LLVMBuildAlloca(b, LLVMStructTypeInContext(c, fields, 2, 0), "");
  unsigned path[2] = {0};
  if (LLVMGetNamedGlobal(m, "tagged"))
    path[1] = 1;
  LLVMBuildLoad(b, LLVMBuildStructGEP(b, slot, path[1], ""), "");
}
