// Brackets bind a reference that an alias hides.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

using Cursor = Value *&;
void build(Module &M, IRBuilder<> &B) {
  Value *P = B.CreateAlloca(B.getDoubleTy());
  Cursor Next(P);
  Next = B.CreateBitCast(P, B.getInt8PtrTy());
  B.CreateLoad(P);
}
