// A cleanup function restores the global when the block ends.
#include <llvm-c/Core.h>

static LLVMValueRef current;
static void restore(LLVMValueRef *saved) { current = *saved; }
void build(LLVMModuleRef m, LLVMBuilderRef b) {
  LLVMContextRef c = LLVMGetModuleContext(m);
  LLVMValueRef raw = LLVMBuildAlloca(b, LLVMInt64TypeInContext(c), "");
  current = LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMInt32TypeInContext(c), 0), "");
  {
    __attribute__((cleanup(restore))) LLVMValueRef saved = current;
    current = LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMDoubleTypeInContext(c), 0), "");
  }
  LLVMBuildLoad(b, current, "");
}
