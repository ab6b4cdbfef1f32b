// getPointerTo is const, but a load takes no const type.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Value *read(IRBuilder<> &B, const Type *T, Value *Raw) {
  return B.CreateLoad(B.CreateBitCast(Raw, T->getPointerTo()));
}
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty());
  read(B, B.getDoubleTy(), Raw);
  read(B, B.getInt32Ty(), Raw);
}
