#include <llvm-c/Core.h>
void two(LLVMBuilderRef b, LLVMValueRef raw) {
  extern LLVMValueRef load_it(LLVMBuilderRef, LLVMValueRef);
  load_it(b, LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMDoubleType(), 0), ""));
}
