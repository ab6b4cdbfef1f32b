// A view shows what is written into the vector under it.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  SmallVector<Type *, 4> Storage = {B.getInt8Ty(), B.getInt16Ty()};
  ArrayRef<Type *> Fields = Storage;
  Value *Raw = B.CreateAlloca(B.getInt8Ty());
  Value *Old = B.CreateBitCast(Raw, StructType::get(M.getContext(), Fields)->getPointerTo());
  Storage[1] = B.getInt64Ty();
  B.CreateLoad(Old);
}
