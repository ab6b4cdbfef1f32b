// Only the second arm says what the select points to.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

Value *pick(IRBuilder<> &B, Value *Flag, Instruction *Call, Value *Raw) {
  Value *Fallback = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  return B.CreateLoad(B.CreateSelect(Flag, Call, Fallback));
}
void build(Module &M, IRBuilder<> &B) { B.CreateAlloca(B.getInt8Ty()); }
