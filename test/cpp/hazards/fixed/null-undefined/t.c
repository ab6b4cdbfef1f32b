// Only llvm-c/Core.h is included.
#include <llvm-c/Core.h>

void build(LLVMModuleRef m, LLVMBuilderRef b) {
  LLVMContextRef c = LLVMGetModuleContext(m);
  LLVMValueRef raw = LLVMBuildAlloca(b, LLVMInt8TypeInContext(c), "");
  LLVMValueRef p;
  if (LLVMGetFirstGlobal(m))
    p = LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMDoubleTypeInContext(c), 0), "");
  else
    p = LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMInt16TypeInContext(c), 0), "");
  LLVMBuildLoad(b, p, "");
}
