// A designator reaches into a struct that only a typedef names.
#include <llvm-c/Core.h>

typedef struct { LLVMValueRef addr; LLVMValueRef len; } slice;
typedef struct { int tag; slice s; } var;
static void rd(LLVMBuilderRef b, var *v) { LLVMBuildLoad(b, v->s.addr, ""); }
void build(LLVMModuleRef m, LLVMBuilderRef b) {
  LLVMContextRef c = LLVMGetModuleContext(m);
  LLVMValueRef raw = LLVMBuildAlloca(b, LLVMInt64TypeInContext(c), "");
  var v;
  v.s.addr = LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMInt32TypeInContext(c), 0), "");
  rd(b, &v);
  var w = {.s.addr = LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMDoubleTypeInContext(c), 0), "")};
  rd(b, &w);
}
