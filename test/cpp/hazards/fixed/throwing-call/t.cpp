#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Value *checked(Value *V) { if (!V) throw 1; return V; }
Value *build(IRBuilder<> &B, Value *Raw, Value *Maybe) {
  Value *P = B.CreateBitCast(Raw, B.getInt8Ty()->getPointerTo());
  try {
    P = B.CreateBitCast(checked(Maybe), B.getDoubleTy()->getPointerTo());
  } catch (int) {
  }
  return B.CreateLoad(P);
}
