// A handle gets its value after its declaration.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  WeakTrackingVH Slot;
  Value *Raw = B.CreateAlloca(B.getInt8Ty());
  Slot = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  Value *P = Slot;
  B.CreateLoad(P);
}
