#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

Value *readSlot(IRBuilder<> &B, AllocaInst *Slot) {
#if LLVM_VERSION_MAJOR >= 14
  return B.CreateLoad(Slot->getType()->getPointerElementType(), Slot);
#else
  return B.CreateLoad(Slot);
#endif
}
