#include <llvm-c/Core.h>

LLVMValueRef current;
void set(LLVMBuilderRef b, LLVMValueRef raw) { current = LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMInt32Type(), 0), ""); }
LLVMValueRef get(LLVMBuilderRef b) { return LLVMBuildLoad(b, current, ""); }
