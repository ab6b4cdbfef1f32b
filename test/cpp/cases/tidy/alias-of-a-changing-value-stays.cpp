// The copy is needed, since the original changes.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void shift(IRBuilder<> &B, Value *P, Value *Next, Value *V) {
  Value *Old = B.CreateBitCast(P, V->getType()->getPointerTo());
  P = Next;
  B.CreateStore(V, Old);
  B.CreateStore(V, P);
}
