// The other argument, which may be evaluated first, replaces the original.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Value *advance(IRBuilder<> &B, Value *&P) { return P = B.CreateAlloca(B.getInt8Ty(), 5, nullptr); }
static void use(IRBuilder<> &B, Value *Old, Value *) { B.CreatePointerBitCastOrAddrSpaceCast(Old, B.getInt8PtrTy(5)); }
void build(Module &M, IRBuilder<> &B) {
  Value *P = B.CreateAlloca(B.getInt32Ty());
  Value *Bytes = B.CreateBitCast(P, B.getInt8PtrTy());
  use(B, Bytes, advance(B, P));
}
