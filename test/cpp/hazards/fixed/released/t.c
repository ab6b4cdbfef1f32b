// A function of the project frees the object that names the type.
#include "llvm-c/Core.h"
#include <stdlib.h>

struct node {
  LLVMTypeRef type;
  int refs;
};
static void release(struct node *n) {
  if (--n->refs == 0)
    free(n);
}
static LLVMValueRef consume(LLVMBuilderRef b, LLVMValueRef raw, struct node *n) {
  LLVMValueRef p = LLVMBuildBitCast(b, raw, LLVMPointerType(n->type, 0), "");
  release(n);
  return LLVMBuildLoad(b, p, "");
}
void build(LLVMModuleRef m, LLVMBuilderRef b) {
  LLVMContextRef c = LLVMGetModuleContext(m);
  struct node *n = malloc(sizeof *n);
  n->type = LLVMDoubleTypeInContext(c);
  n->refs = 1;
  consume(b, LLVMBuildAlloca(b, LLVMInt8TypeInContext(c), ""), n);
}
