#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

void release(IRBuilder<> &B, Function *Free, Value *Object) {
  Object = B.CreateBitCast(Object, B.getInt8PtrTy());
  B.CreateCall(Free, {Object});
}

// Nothing shows where Kernel lives, so this cast may change the address space.
Value *toGeneric(IRBuilder<> &B, Value *Kernel) {
  return B.CreatePointerCast(Kernel, B.getInt8PtrTy(4));
}

Value *bitsOf(IRBuilder<> &B, Value *Real) {
  return B.CreateBitCast(Real, B.getInt64Ty());
}
