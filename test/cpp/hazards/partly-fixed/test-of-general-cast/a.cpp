// A cast that also takes integers reaches a test of the class.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static void read(IRBuilder<> &B, Value *P) {
  if (auto *Slot = dyn_cast<AllocaInst>(P))
    B.CreateLoad(Slot);
  else
    B.CreateLoad(B.getInt8Ty(), P);
}
void build(Module &M, IRBuilder<> &B) {
  Value *Slot = B.CreateAlloca(B.getDoubleTy());
  read(B, B.CreateBitOrPointerCast(Slot, B.getInt8PtrTy()));
}
