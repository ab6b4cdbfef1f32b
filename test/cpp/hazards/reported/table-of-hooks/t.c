#include "llvm-c/Core.h"

struct target {
  LLVMValueRef (*address)(LLVMBuilderRef, LLVMValueRef);
};
static LLVMValueRef as_double(LLVMBuilderRef b, LLVMValueRef raw) {
  LLVMContextRef c = LLVMGetTypeContext(LLVMTypeOf(raw));
  return LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMDoubleTypeInContext(c), 0), "");
}
static const struct target host = {as_double};
void build(LLVMModuleRef m, LLVMBuilderRef b) {
  LLVMValueRef raw = LLVMBuildAlloca(b, LLVMInt8TypeInContext(LLVMGetModuleContext(m)), "");
  LLVMBuildLoad(b, host.address(b, raw), "");
}
