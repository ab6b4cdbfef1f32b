#include <llvm-c/Core.h>
#include <string.h>
#include <stdio.h>
#include <stdlib.h>
struct node { LLVMTypeRef ty; };
LLVMValueRef f(LLVMBuilderRef b, LLVMValueRef raw, struct node *n) {
  LLVMValueRef p = LLVMBuildBitCast(b, raw, LLVMPointerType(n->ty, 0), "");
  free(n);
  return LLVMBuildLoad(b, p, "");
}
LLVMValueRef g(LLVMBuilderRef b, LLVMValueRef raw, LLVMTypeRef fn, unsigned n) {
  LLVMTypeRef *t = malloc(n * sizeof *t);
  LLVMGetParamTypes(fn, t);
  LLVMValueRef p = LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMStructType(t, n, 0), 0), "");
  free(t);
  return LLVMBuildLoad(b, p, "");
}
