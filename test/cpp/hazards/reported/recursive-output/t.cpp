// The inner call's T is not the outer call's.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static void address(IRBuilder<> &B, Type *T, Value *Raw, Value *&Out) {
  if (T->isArrayTy()) {
    Value *First = nullptr;
    address(B, T->getArrayElementType(), Raw, First);
    B.CreateLoad(First);
  }
  Out = B.CreateBitCast(Raw, T->getPointerTo());
}
void build(Module &M, IRBuilder<> &B) {
  Value *P = nullptr;
  address(B, ArrayType::get(B.getDoubleTy(), 4), B.CreateAlloca(B.getInt8Ty()), P);
}
