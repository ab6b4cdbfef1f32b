#include "llvm/IR/IRBuilder.h"

using namespace llvm;

Value *readWord(IRBuilder<> &B, Value *Buffer, Value *Index) {
  Value *Words = B.CreateBitCast(Buffer, B.getInt32Ty()->getPointerTo());
  return B.CreateLoad(B.CreateGEP(Words, Index));
}

Type *globalHandleType(IRBuilder<> &B) { return B.getInt8PtrTy(1); }

Value *readField(IRBuilder<> &B, Value *Field) { return B.CreateLoad(Field); }
