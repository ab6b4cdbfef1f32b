// A function named like a builder method takes a reference.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static bool CreateWideAlloca(IRBuilder<> &B, Value *&Out) {
  Out = B.CreateAlloca(B.getInt64Ty());
  return true;
}
void build(Module &M, IRBuilder<> &B) {
  Value *P = B.CreateAlloca(B.getInt32Ty());
  CreateWideAlloca(B, P);
  B.CreateLoad(cast<AllocaInst>(P)->getAllocatedType(), P);
}
