#include <llvm-c/Core.h>
struct cursor { LLVMTypeRef type; };
static void descend(LLVMBuilderRef b, struct cursor *c) {
  if (LLVMGetTypeKind(c->type) == LLVMArrayTypeKind) {
    c->type = LLVMGetElementType(c->type);
    LLVMBuildAlloca(b, LLVMGetElementType(c->type), "");
  }
}
void build(LLVMModuleRef m, LLVMBuilderRef b) {
  struct cursor c;
  c.type = LLVMArrayType(LLVMPointerType(LLVMDoubleTypeInContext(LLVMGetModuleContext(m)), 0), 4);
  descend(b, &c);
}
