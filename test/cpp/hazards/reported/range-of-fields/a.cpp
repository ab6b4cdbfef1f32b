#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  auto *Rec = StructType::get(B.getDoubleTy()->getPointerTo(), B.getInt16Ty()->getPointerTo());
  for (Type *Field : Rec->elements())
    B.CreateLoad(B.CreateIntToPtr(B.getInt64(64), Field));
}
