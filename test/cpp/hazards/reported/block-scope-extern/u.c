#include <llvm-c/Core.h>
void two(LLVMBuilderRef b, LLVMValueRef raw) {
  extern LLVMValueRef current;
  current = LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMDoubleType(), 0), "");
}
