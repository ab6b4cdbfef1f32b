#include <llvm-c/Core.h>
#include <string.h>
#include <stdio.h>
static void fill(LLVMBuilderRef b, LLVMValueRef raw, LLVMValueRef *out) {
  out[1] = LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMDoubleType(), 0), "");
}
LLVMValueRef f(LLVMBuilderRef b, LLVMValueRef raw) {
  LLVMValueRef v[2];
  v[0] = raw;
  v[1] = LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMInt32Type(), 0), "");
  fill(b, raw, &v[0]);
  return LLVMBuildLoad(b, v[1], "");
}
