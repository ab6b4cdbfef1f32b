// Braces around an array hold all its elements.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Type *Row = ArrayType::get(B.getDoubleTy(), 4);
  Value *Slot = B.CreateAlloca(Row);
  Value *Indices[] = {B.getInt32(0), B.getInt32(2)};
  Value *Cell = B.CreateInBoundsGEP(Row, Slot, {Indices});
  B.CreateLoad(Cell);
}
