// A reference to the cast's result is no reference to its operand.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *V = B.CreateAlloca(B.getInt32Ty());
  Value *const &Bytes = B.CreateBitCast(V, B.getInt8PtrTy());
  V = B.CreateAlloca(B.getInt64Ty(), 5, nullptr);
  B.CreatePointerBitCastOrAddrSpaceCast(Bytes, B.getInt8PtrTy(5));
}
