// A return stands between the two writes.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Acc {
  Type *Ty = nullptr;
  Value *Slot = nullptr;
  void begin(IRBuilder<> &B, Type *T) {
    Ty = T;
    if (Slot)
      return;
    Slot = B.CreateAlloca(Ty);
  }
  Value *read(IRBuilder<> &B) { return B.CreateLoad(cast<AllocaInst>(Slot)->getAllocatedType(), Slot); }
};
void build(Module &M, IRBuilder<> &B) { Acc A; A.begin(B, B.getInt32Ty()); A.begin(B, B.getDoubleTy()); A.read(B); }
