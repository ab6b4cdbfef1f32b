// A second caller is made by ##.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Value *emitRead(IRBuilder<> &B, Value *P) { return B.CreateLoad(cast<AllocaInst>(P)->getAllocatedType(), P); }
#define DISPATCH(Op, P) emit##Op(B, P)
void build(Module &M, IRBuilder<> &B) {
  emitRead(B, B.CreateAlloca(B.getInt32Ty()));
  DISPATCH(Read, B.CreateAlloca(B.getDoubleTy()));
}
