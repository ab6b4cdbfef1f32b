#include <llvm-c/Core.h>

struct scratch {
  LLVMTypeRef types[4];
};
static void convert(LLVMBuilderRef b, struct scratch *s, LLVMTypeRef from, LLVMTypeRef to, LLVMValueRef raw) {
  LLVMGetStructElementTypes(from, s->types);
  LLVMValueRef p = LLVMBuildBitCast(b, raw, LLVMPointerType(s->types[0], 0), "");
  LLVMGetStructElementTypes(to, s->types);
  LLVMBuildZExt(b, LLVMBuildLoad(b, p, ""), s->types[0], "");
}
void build(LLVMModuleRef m, LLVMBuilderRef b) {
  LLVMContextRef c = LLVMGetModuleContext(m);
  LLVMTypeRef narrow = LLVMInt16TypeInContext(c), wide = LLVMInt64TypeInContext(c);
  struct scratch s;
  convert(b, &s, LLVMStructTypeInContext(c, &narrow, 1, 0), LLVMStructTypeInContext(c, &wide, 1, 0),
          LLVMBuildAlloca(b, LLVMInt8TypeInContext(c), ""));
}
