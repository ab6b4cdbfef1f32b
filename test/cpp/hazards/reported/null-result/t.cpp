#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Var { Type *Ty; };
static Value *addressOf(IRBuilder<> &B, Var *V, Value *Raw) {
  if (!V)
    return nullptr;
  return B.CreateBitCast(Raw, V->Ty->getPointerTo());
}
Value *build(IRBuilder<> &B, Var *V, Value *Raw) {
  Value *P = addressOf(B, V, Raw);
  if (!P)
    P = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  return B.CreateLoad(P);
}
