// The field's number changes through its own method.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *Node = B.CreateAlloca(StructType::get(B.getInt32Ty(), B.getDoubleTy()));
  APInt Field(32, 0);
  Field.setBit(0);
  B.CreateLoad(B.CreateGEP(Node, {B.getInt32(0), ConstantInt::get(M.getContext(), Field)}));
}
