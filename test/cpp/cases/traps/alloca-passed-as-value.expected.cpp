// The parameter has a weaker class than the argument.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Value *read(IRBuilder<> &B, Value *P) { return B.CreateLoad(cast<AllocaInst>(P)->getAllocatedType(), P); }
void build(Module &M, IRBuilder<> &B) {
  AllocaInst *A = B.CreateAlloca(StructType::create(M.getContext(), {B.getInt8Ty()}, "s"));
  read(B, A);
}
