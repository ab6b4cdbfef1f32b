#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Value *read(IRBuilder<> &B, uintptr_t Operand) {
  return B.CreateLoad(reinterpret_cast<Value *>(Operand & ~uintptr_t(1)), bool(Operand & 1));
}
void build(Module &M, IRBuilder<> &B) {
  Value *P = B.CreateBitCast(B.CreateAlloca(B.getInt8Ty()), B.getDoubleTy()->getPointerTo());
  read(B, reinterpret_cast<uintptr_t>(P) | 1);
}
