#include <llvm-c/Core.h>
struct reader { LLVMValueRef *next; int left; };
static void second(LLVMBuilderRef b, struct reader *r) {
  r->next++;
  LLVMBuildLoad(b, *r->next, "");
}
void build(LLVMModuleRef m, LLVMBuilderRef b) {
  LLVMContextRef c = LLVMGetModuleContext(m);
  LLVMValueRef raw = LLVMBuildAlloca(b, LLVMInt64TypeInContext(c), "");
  struct reader r = {(LLVMValueRef[]){LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMInt16TypeInContext(c), 0), ""),
                                      LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMDoubleTypeInContext(c), 0), "")}, 2};
  second(b, &r);
}
