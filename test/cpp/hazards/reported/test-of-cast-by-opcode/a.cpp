// A cast that is made by its opcode reaches a test of the class.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *P = B.CreateCast(Instruction::BitCast, B.CreateAlloca(B.getDoubleTy()), B.getInt8PtrTy());
  if (!isa<AllocaInst>(P))
    B.CreateLoad(B.getInt8Ty(), P);
}
