// Every element of the array is an alloca.
#include <llvm-c/Core.h>

#include <stdlib.h>
struct Frame { LLVMBuilderRef b; LLVMValueRef *slots; };
static void declare(struct Frame *f, int n, LLVMTypeRef t) { f->slots[n] = LLVMBuildAlloca(f->b, t, ""); }
static LLVMValueRef fetch(struct Frame *f, int n) { return LLVMBuildLoad2(f->b, LLVMGetAllocatedType(f->slots[n]), f->slots[n], ""); }
void build(LLVMModuleRef m, LLVMBuilderRef b) {
  struct Frame f = {.b = b, .slots = calloc(2, sizeof(LLVMValueRef))};
  declare(&f, 0, LLVMInt8TypeInContext(LLVMGetModuleContext(m)));
  declare(&f, 1, LLVMDoubleTypeInContext(LLVMGetModuleContext(m)));
  for (int n = 0; n < 2; n++) fetch(&f, n);
  free(f.slots);
}
