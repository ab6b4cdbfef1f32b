// Without their casts the operands are of unrelated classes.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  AllocaInst *A = B.CreateAlloca(B.getInt32Ty());
  auto *G = new GlobalVariable(M, B.getInt64Ty(), false, GlobalValue::ExternalLinkage, nullptr, "g");
  if (B.CreateBitCast(A, B.getInt8PtrTy()) != B.CreateBitCast(G, B.getInt8PtrTy()))
    B.CreateAlloca(B.getInt8Ty());
}
