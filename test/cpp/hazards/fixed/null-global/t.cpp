#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

Value *build(Module &M, IRBuilder<> &B, Value *Raw) {
  GlobalVariable *G = M.getGlobalVariable("counter");
  Value *P = G;
  if (!P)
    P = B.CreateBitCast(Raw, B.getInt64Ty()->getPointerTo());
  return B.CreateLoad(P);
}
