// The label of an argument goes with it; a comment about code that stays, stays.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

Type *threadEntry(LLVMContext &C) {
  FunctionType *Fn = FunctionType::get(Type::getInt32Ty(C), /*isVarArg=*/false);
  return Fn->getPointerTo();
}
void wipe(IRBuilder<> &B, Value *P) {
  // memset wants bytes.
  P = B.CreateBitCast(P, B.getInt8PtrTy());
  // Sixteen is enough.
  B.CreateMemSet(P, B.getInt8(0), 16, MaybeAlign());
}
