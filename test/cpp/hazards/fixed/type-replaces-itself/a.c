#include <llvm-c/Core.h>
LLVMValueRef a(LLVMBuilderRef b, LLVMValueRef r, LLVMTypeRef t){
  t = LLVMPointerType(t, 0);
  r = LLVMBuildBitCast(b, r, t, "");
  return LLVMBuildLoad(b, r, "");
}
LLVMValueRef f(LLVMBuilderRef b, LLVMValueRef r, LLVMTypeRef t){
  t = LLVMFunctionType(t, 0, 0, 0);
  t = LLVMPointerType(t, 0);
  r = LLVMBuildBitCast(b, r, t, "");
  return LLVMBuildCall(b, r, 0, 0, "");
}
