// back() of a MapVector is a pair, not the mapped value.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/ADT/MapVector.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  MapVector<int, Value *> Slots;
  Slots[1] = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  Slots.back().second = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  B.CreateLoad(Slots.lookup(1));
}
