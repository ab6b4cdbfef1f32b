#include <llvm-c/Core.h>

static LLVMValueRef load_named(LLVMBuilderRef b, LLVMValueRef p, const char *fmt, ...) __attribute__((format(printf, 3, 4)));
static LLVMValueRef load_named(LLVMBuilderRef b, LLVMValueRef p, const char *fmt, ...) {
  return LLVMBuildLoad(b, p, fmt);
}
void build(LLVMBuilderRef b, LLVMValueRef raw) {
  load_named(b, LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMInt32Type(), 0), ""), "a");
  load_named(b, LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMDoubleType(), 0), ""), "b");
}
