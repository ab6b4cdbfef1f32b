// Without its own `else`, the inner `if` would take the outer one's.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static void spill(IRBuilder<> &B, std::vector<Value *> &Args, bool IsDirect) {
  if (IsDirect)
    for (Value *&Arg : Args)
      if (!Arg->getType()->isPointerTy())
        Arg = B.CreateAlloca(B.getInt16Ty());
      else
        Arg = B.CreateBitCast(Arg, B.getInt8PtrTy());
  else
    B.CreateAlloca(B.getDoubleTy());
}
void build(Module &M, IRBuilder<> &B) {
  std::vector<Value *> Args{B.CreateAlloca(B.getInt64Ty())};
  spill(B, Args, true);
}
