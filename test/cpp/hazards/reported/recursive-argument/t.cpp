// The caller's T is not the T of the recursive call.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Value *touch(IRBuilder<> &B, Value *P, Type *T, Type *Inner) {
  B.CreateAlloca(T);
  if (Inner) {
    Value *Same = touch(B, B.CreateBitCast(P, T->getPointerTo()), Inner, nullptr);
    B.CreateLoad(Same);
  }
  return P;
}
void build(Module &M, IRBuilder<> &B) { touch(B, B.CreateAlloca(B.getInt8Ty()), B.getDoubleTy(), B.getInt16Ty()); }
