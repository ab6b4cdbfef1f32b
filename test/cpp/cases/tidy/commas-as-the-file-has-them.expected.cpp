// The author writes no space after a comma.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

Value *cell(IRBuilder<> &B,AllocaInst *Grid,Value *X,Value *Y) {
  B.CreateStore(B.CreateAdd(X,Y),Grid);
  return B.CreateGEP(Grid->getAllocatedType(),Grid,{X,Y},"cell");
}
