#include <llvm-c/Core.h>

LLVMValueRef call_with_local(LLVMBuilderRef builder, LLVMModuleRef module, LLVMTypeRef word) {
  LLVMTypeRef signature = LLVMFunctionType(word, &word, 1, 0);
  LLVMValueRef callee = LLVMAddFunction(module, "step", signature);
  LLVMValueRef slot = LLVMBuildAlloca(builder, word, "slot");
  LLVMBuildStore(builder, LLVMConstNull(word), slot);
  LLVMValueRef value = LLVMBuildLoad(builder, slot, "value");
  return LLVMBuildCall(builder, callee, &value, 1, "");
}
