// An alias hides that a parameter is a reference.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

using Cursor = Value *&;
static void asBytes(IRBuilder<> &B, Cursor Ptr) { Ptr = B.CreateBitCast(Ptr, B.getInt8PtrTy()); }
void build(Module &M, IRBuilder<> &B) {
  Value *P = B.CreateAlloca(B.getDoubleTy());
  asBytes(B, P);
  B.CreateLoad(P);
}
