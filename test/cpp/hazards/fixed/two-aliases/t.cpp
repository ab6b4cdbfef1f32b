// Each arm may lose its class only while the other keeps it.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Value *pick(IRBuilder<> &B, AllocaInst *Slot, GlobalVariable *G, bool IsLocal) {
  Value *Near = B.CreateBitCast(Slot, B.getInt8PtrTy());
  Value *Far = B.CreateBitCast(G, B.getInt8PtrTy());
  return B.CreateLoad(B.getInt8Ty(), IsLocal ? Near : Far);
}
void build(Module &M, IRBuilder<> &B) {
  auto *G = new GlobalVariable(M, B.getInt32Ty(), false, GlobalValue::ExternalLinkage, nullptr, "g");
  pick(B, B.CreateAlloca(B.getInt32Ty()), G, true);
}
