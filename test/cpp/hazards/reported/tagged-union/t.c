// The pointer is kept in a union, by another function.
#include <llvm-c/Core.h>

struct operand {
  int is_memory;
  union {
    LLVMValueRef address;
    long immediate;
  } as;
};
static void spill(LLVMContextRef c, LLVMBuilderRef b, struct operand *op, LLVMValueRef raw) {
  op->is_memory = 1;
  op->as.address = LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMDoubleTypeInContext(c), 0), "");
}
void build(LLVMModuleRef m, LLVMBuilderRef b) {
  LLVMContextRef c = LLVMGetModuleContext(m);
  struct operand op;
  spill(c, b, &op, LLVMBuildAlloca(b, LLVMInt8TypeInContext(c), ""));
  LLVMBuildLoad(b, op.as.address, "");
}
