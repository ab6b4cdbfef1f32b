// The template is the overload that is called.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Value *spill(IRBuilder<> &B, Constant *C) { return B.CreateAlloca(B.getInt32Ty()); }
template <typename T> static Value *spill(IRBuilder<> &B, T *V) { return B.CreateAlloca(B.getInt64Ty()); }
void build(Module &M, IRBuilder<> &B) {
  Value *V = B.getInt64(1);
  Value *Ptr = spill(B, V);
  B.CreateLoad(cast<AllocaInst>(Ptr)->getAllocatedType(), Ptr);
}
