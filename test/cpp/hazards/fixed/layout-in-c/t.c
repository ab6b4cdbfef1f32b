// The module's layout changes after it was asked.
#include "llvm-c/Core.h"
#include <llvm-c/Target.h>

void build(LLVMModuleRef m, LLVMBuilderRef b) {
  LLVMContextRef c = LLVMGetModuleContext(m);
  LLVMTargetDataRef layout = LLVMGetModuleDataLayout(m);
  LLVMValueRef raw = LLVMBuildAlloca(b, LLVMInt8TypeInContext(c), "");
  LLVMValueRef p = LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMIntPtrTypeInContext(c, layout), 0), "");
  LLVMSetDataLayout(m, "p:32:32");
  LLVMBuildLoad(b, p, "");
}
