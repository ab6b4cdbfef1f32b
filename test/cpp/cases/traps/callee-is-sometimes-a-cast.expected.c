// The helper casts a function that was declared with another signature.
#include <llvm-c/Core.h>
#include <stddef.h>

static LLVMValueRef runtime(LLVMModuleRef m, LLVMBuilderRef b, const char *name, LLVMTypeRef sig) {
  LLVMValueRef fn = LLVMGetNamedFunction(m, name);
  if (!fn) return LLVMAddFunction(m, name, sig);
  return fn;
}
void build(LLVMModuleRef m, LLVMBuilderRef b) {
  LLVMContextRef c = LLVMGetModuleContext(m);
  LLVMBuildCall2(b, LLVMFunctionType(LLVMInt32TypeInContext(c), NULL, 0, 0), runtime(m, b, "tick", LLVMFunctionType(LLVMInt32TypeInContext(c), NULL, 0, 0)), NULL, 0, "");
  LLVMBuildCall2(b, LLVMFunctionType(LLVMInt64TypeInContext(c), NULL, 0, 0), runtime(m, b, "tick", LLVMFunctionType(LLVMInt64TypeInContext(c), NULL, 0, 0)), NULL, 0, "");
}
