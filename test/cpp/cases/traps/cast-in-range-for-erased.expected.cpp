// The cast is made through a reference.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *Ops[] = {B.CreateAlloca(B.getInt32Ty()), B.CreateAlloca(B.getInt64Ty())};
  for (Value *&Op : Ops)
    Op = B.CreateBitCast(Op, B.getInt8PtrTy()); // expect: note
  B.CreateLoad(Ops[0]); // expect: manual
}
