#include "llvm-c/Core.h"
#include <stdarg.h>

static void load_all(LLVMBuilderRef b, int count, ...) {
  va_list args;
  va_start(args, count);
  while (count--)
    LLVMBuildLoad(b, va_arg(args, LLVMValueRef), "");
  va_end(args);
}
void build(LLVMModuleRef m, LLVMBuilderRef b) {
  LLVMContextRef c = LLVMGetModuleContext(m);
  LLVMValueRef raw = LLVMBuildAlloca(b, LLVMInt8TypeInContext(c), "");
  load_all(b, 1, LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMDoubleTypeInContext(c), 0), ""));
}
