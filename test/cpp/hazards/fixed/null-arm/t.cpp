#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Info { Type *Ty; };
static Value *loadIt(IRBuilder<> &B, Value *P) { return P ? B.CreateLoad(P) : nullptr; }
void build(IRBuilder<> &B, Value *Raw, Info *I) {
  loadIt(B, I ? B.CreateBitCast(Raw, I->Ty->getPointerTo()) : nullptr);
  loadIt(B, B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()));
}
Value *two(IRBuilder<> &B, Value *Raw, Info *I) {
  Value *P = I ? B.CreateBitCast(Raw, I->Ty->getPointerTo()) : nullptr;
  if (!P)
    P = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  return B.CreateLoad(P);
}
