#include "llvm/IR/IRBuilder.h"
using namespace llvm;
Value *read(Module &M, IRBuilder<> &B) {
  Value *Found = M.getGlobalVariable("g");
  void *Data = Found;
  return B.CreateLoad(B.CreateInBoundsGEP((Value *)Data, B.getInt32(1)));
}
