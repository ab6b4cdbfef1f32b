// The two builders have different contexts.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Type *byReference(IRBuilder<> &Device, IRBuilder<> &Host, Type *T) { return T->getPointerTo(); }
void build(Module &M, IRBuilder<> &B) {
  LLVMContext Other;
  IRBuilder<> Device(Other);
  Type *T = byReference(Device, B, B.getInt32Ty());
  B.CreateAlloca(&T->getContext() == &M.getContext() ? B.getInt8Ty() : B.getInt64Ty());
}
