#include "llvm/IR/IRBuilder.h"
using namespace llvm;
Value *near(IRBuilder<> &B, Value *Bits, Type *Bytes) {
  Value *P = B.CreateIntToPtr(Bits, Bytes);
  P->mutateType(B.getFloatTy()->getPointerTo());
  return P;
}
Value *(*Hook)(IRBuilder<> &, Value *, Type *) = near;
Value *read(IRBuilder<> &B, Value *Bits, Type *Bytes) { return B.CreateLoad(Hook(B, Bits, Bytes)); }
