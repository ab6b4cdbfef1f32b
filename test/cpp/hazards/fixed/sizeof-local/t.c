// The operand of sizeof is out of scope at the load.
#include <llvm-c/Core.h>

void build(LLVMModuleRef m, LLVMBuilderRef b) {
  LLVMContextRef c = LLVMGetModuleContext(m);
  LLVMValueRef raw = LLVMBuildAlloca(b, LLVMInt8TypeInContext(c), "");
  LLVMValueRef p;
  {
    static const char magic[] = "OBJ1";
    p = LLVMBuildBitCast(b, raw, LLVMPointerType(LLVMArrayType(LLVMInt8TypeInContext(c), sizeof(magic)), 0), magic);
  }
  LLVMBuildLoad(b, p, "");
}
