// The assignment served only the cast.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

Value *store(IRBuilder<> &B, Type *Ty, Value *P, Value *V) {
  V = B.CreateBitCast(V, Ty);
  Ty = PointerType::getUnqual(V->getType());
  return B.CreateStore(V, B.CreateBitCast(P, Ty));
}
