// A generic lambda takes the pointer by reference.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  auto asBytes = [&](auto &Ptr) { Ptr = B.CreateBitCast(Ptr, B.getInt8PtrTy()); };
  Value *P = B.CreateAlloca(B.getDoubleTy());
  asBytes(P);
  B.CreateLoad(P);
}
