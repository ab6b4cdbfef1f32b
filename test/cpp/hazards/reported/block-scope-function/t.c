#include <llvm-c/Core.h>

LLVMValueRef load_it(LLVMBuilderRef b, LLVMValueRef p) { return LLVMBuildLoad(b, p, ""); }
void one(LLVMBuilderRef b, LLVMValueRef raw) {
  load_it(b, LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMInt32Type(), 0), ""));
}
