#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

Value *bump(IRBuilder<> &B, GlobalVariable *Counter) {
  Value *Old = B.CreateLoad(Counter, "old");
  return B.CreateStore(B.CreateAdd(Old, B.getInt64(1)), Counter);
}

Value *readLength(IRBuilder<> &B, Value *Raw, Type *Data) {
  StructType *Slice = StructType::get(Data, B.getInt64Ty());
  Value *Header = B.CreateBitCast(Raw, Slice->getPointerTo());
  Value *Length = B.CreateStructGEP(Header, 1);
  return B.CreateLoad(Length);
}
