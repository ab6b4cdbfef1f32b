#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

Value *build(IRBuilder<> &B, Value *Raw, bool W, bool X) {
  Value *P = B.CreateBitCast(Raw, B.getInt8Ty()->getPointerTo());
  if (W)
    P = B.CreateBitCast(Raw, B.getInt16Ty()->getPointerTo());
  Value *Q = B.CreateBitCast(Raw, B.getInt64Ty()->getPointerTo());
  if (X)
    Q = P, P = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  B.CreateLoad(Q);
  Value *Tmp = P;
  P = Q;
  Q = Tmp;
  B.CreateLoad(P);
  return B.CreateLoad(Q);
}
