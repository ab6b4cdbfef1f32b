#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

void copyOne(IRBuilder<> &B, Value *To, Value *From) {
  B.CreateStore(B.CreateLoad(From), To);
}

Value *readEither(IRBuilder<> &B, Value *Raw, bool Wide) {
  Value *Slot = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  if (Wide)
    Slot = B.CreateBitCast(Raw, B.getInt64Ty()->getPointerTo());
  return B.CreateLoad(Slot);
}

Type *pointeeOf(Value *Pointer) {
  return Pointer->getType()->getPointerElementType();
}
