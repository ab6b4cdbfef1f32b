// LLVM writes a length through a pointer.
#include <llvm-c/Core.h>

static LLVMValueRef buffer_for(LLVMBuilderRef b, LLVMContextRef c, LLVMValueRef text, LLVMValueRef raw) {
  size_t length = 0;
  LLVMGetAsString(text, &length);
  return LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMArrayType(LLVMInt8TypeInContext(c), length), 0), "");
}

void build(LLVMModuleRef m, LLVMBuilderRef b) {
  LLVMContextRef c = LLVMGetModuleContext(m);
  LLVMValueRef raw = LLVMBuildAlloca(b, LLVMInt64TypeInContext(c), "");
  LLVMBuildLoad(b, buffer_for(b, c, LLVMConstStringInContext(c, "hello", 5, 0), raw), "");
}
