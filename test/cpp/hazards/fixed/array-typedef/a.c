// A parameter whose typedef is an array writes its caller's.
#include <llvm-c/Core.h>

typedef LLVMTypeRef signature_t[2];

static void promote(signature_t sig, LLVMContextRef c) { sig[0] = LLVMDoubleTypeInContext(c); }

static void fetch(LLVMBuilderRef b, LLVMContextRef c, LLVMValueRef raw, LLVMTypeRef *sig) {
  LLVMValueRef p = LLVMBuildBitCast(b, raw, LLVMPointerType(sig[0], 0), "");
  promote(sig, c);
  LLVMBuildLoad(b, p, "");
}

void build(LLVMModuleRef m, LLVMBuilderRef b) {
  LLVMContextRef c = LLVMGetModuleContext(m);
  signature_t sig = {LLVMFloatTypeInContext(c), LLVMInt32TypeInContext(c)};
  fetch(b, c, LLVMBuildAlloca(b, LLVMInt64TypeInContext(c), ""), sig);
}
