// The module gets another data layout before the load.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty());
  Value *P = B.CreateBitCast(Raw, M.getDataLayout().getIntPtrType(M.getContext())->getPointerTo());
  M.setDataLayout("p:32:32");
  B.CreateLoad(P);
}
