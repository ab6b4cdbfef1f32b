#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Slot {
  Value *Ptr;
  int N;
};
void asInt(IRBuilder<> &B, Slot &S, Value *Raw) { S.Ptr = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo()); }
Slot asDouble(IRBuilder<> &B, Value *Raw) { return Slot{.Ptr = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()), .N = 1}; }
Value *read(IRBuilder<> &B, Slot &S) { return B.CreateLoad(S.Ptr); }
