// Without its cast the argument picks another overload.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static void use(IRBuilder<> &B, Value *) { B.CreateAlloca(B.getInt8Ty()); }
static void use(IRBuilder<> &B, AllocaInst *) { B.CreateAlloca(B.getInt16Ty()); }
static void keep(IRBuilder<> &B, Value *const &) { B.CreateAlloca(B.getInt8Ty()); }
static void keep(IRBuilder<> &B, Value *&P) { B.CreateAlloca(B.getInt16Ty()); }
void build(Module &M, IRBuilder<> &B) {
  AllocaInst *A = B.CreateAlloca(B.getInt32Ty());
  use(B, B.CreateBitCast(A, B.getInt8PtrTy()));
  Value *V = A;
  keep(B, B.CreateBitCast(V, B.getInt8PtrTy()));
}
