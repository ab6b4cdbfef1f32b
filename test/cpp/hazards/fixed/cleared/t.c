// The struct is cleared before the load.
#include <llvm-c/Core.h>
#include <string.h>

struct pending {
  LLVMTypeRef type;
  int count;
};
static void flush(LLVMBuilderRef b, struct pending *next, LLVMValueRef raw) {
  LLVMValueRef p = LLVMBuildBitCast(b, raw, LLVMPointerType(next->type, 0), "");
  memset(next, 0, sizeof *next);
  LLVMBuildLoad(b, p, "");
}
void build(LLVMModuleRef m, LLVMBuilderRef b) {
  LLVMContextRef c = LLVMGetModuleContext(m);
  struct pending next;
  next.type = LLVMDoubleTypeInContext(c);
  flush(b, &next, LLVMBuildAlloca(b, LLVMInt8TypeInContext(c), ""));
}
