// A count becomes a flag, which is then an index.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Value *firstField(IRBuilder<> &B, Value *Raw, unsigned NumVirtuals) {
  Type *Layout = StructType::get(B.getContext(), {B.getInt64Ty(), B.getInt16Ty(), B.getDoubleTy()});
  bool HasTable = NumVirtuals;
  Value *Object = B.CreateBitCast(Raw, Layout->getPointerTo());
  return B.CreateLoad(B.CreateStructGEP(Layout, Object, HasTable));
}
void build(Module &M, IRBuilder<> &B) { firstField(B, B.CreateAlloca(B.getInt8Ty()), 2); }
