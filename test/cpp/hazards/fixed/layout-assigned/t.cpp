// A local data layout gets another value.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  DataLayout Layout("p:32:32");
  Value *Raw = B.CreateAlloca(B.getInt8Ty());
  Value *Device = B.CreateBitCast(Raw, Layout.getIntPtrType(B.getContext())->getPointerTo());
  Layout = M.getDataLayout();
  B.CreateLoad(Device);
}
