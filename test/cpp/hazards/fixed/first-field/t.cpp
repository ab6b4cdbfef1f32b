// The first field's class is not in the tables, but it is no context.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  StructType *Pair = StructType::get(B.getInt32Ty()->getWithNewBitWidth(16), B.getDoubleTy());
  Value *Slot = B.CreateAlloca(Pair);
  B.CreateLoad(B.CreateStructGEP(Pair, Slot, 0));
}
