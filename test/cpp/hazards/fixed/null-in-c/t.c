#include <llvm-c/Core.h>

LLVMValueRef build(LLVMBuilderRef b, LLVMValueRef raw, LLVMTypeRef t, int need) {
  LLVMValueRef slot = NULL;
  if (need)
    slot = LLVMBuildAlloca(b, t, "");
  t = NULL;
  LLVMValueRef p = slot;
  if (!p)
    p = LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMDoubleType(), 0), "");
  return LLVMBuildLoad(b, p, "");
}
