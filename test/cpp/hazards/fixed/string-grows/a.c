#include <llvm-c/Core.h>
#include <string.h>
#include <stdio.h>
struct gen { char name[64]; LLVMBuilderRef b; };
LLVMValueRef f(struct gen *g, LLVMValueRef raw) {
  LLVMValueRef p = LLVMBuildBitCast(g->b, raw, LLVMPointerType(LLVMArrayType(LLVMInt8Type(), strlen(g->name)), 0), "");
  strcat(g->name, ".val");
  return LLVMBuildLoad(g->b, p, g->name);
}
