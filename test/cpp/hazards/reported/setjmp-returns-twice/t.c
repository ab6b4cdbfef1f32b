// After a longjmp the handler sees the later value.
#include <llvm-c/Core.h>
#include <setjmp.h>

static jmp_buf on_error;
static void fail(void) { longjmp(on_error, 1); }
void build(LLVMModuleRef m, LLVMBuilderRef b) {
  LLVMContextRef c = LLVMGetModuleContext(m);
  LLVMValueRef raw = LLVMBuildAlloca(b, LLVMInt64TypeInContext(c), "");
  volatile LLVMValueRef p = LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMInt32TypeInContext(c), 0), "");
  if (setjmp(on_error)) {
    LLVMBuildLoad(b, p, "");
    return;
  }
  p = LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMDoubleTypeInContext(c), 0), "");
  fail();
}
