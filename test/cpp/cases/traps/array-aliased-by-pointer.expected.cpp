// The array is written under its other name.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Type *Tys[] = {B.getInt8Ty(), B.getInt64Ty()};
  Type **Cur = Tys;
  AllocaInst *P = B.CreateAlloca(Cur[0]);
  Tys[0] = B.getDoubleTy();
  B.CreateLoad(P->getAllocatedType(), P);
}
