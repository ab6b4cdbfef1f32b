#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty());
  StructType *Node = StructType::create(M.getContext(), "node");
  Type *Byte = B.getInt16Ty();
  Value *P = B.CreateBitCast(Raw, (Node->isSized() ? Node : Byte)->getPointerTo());
  Node->setBody({B.getDoubleTy(), B.getDoubleTy()});
  B.CreateLoad(P);
}
