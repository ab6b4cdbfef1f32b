#include "llvm/IR/IRBuilder.h"

using namespace llvm;

Value *readWord(IRBuilder<> &B, Value *Buffer, Type *Word) {
  return B.CreateLoad(B.CreateBitCast(Buffer, Word->getPointerTo()));
}

Type *handleType(IRBuilder<> &B) { return B.getInt8PtrTy(1); }

Value *readField(IRBuilder<> &B, Value *Field) { return B.CreateLoad(Field); }
