// An array of indices leads more than one level down.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Type *Row = ArrayType::get(B.getDoubleTy(), 2);
  Type *Matrix = ArrayType::get(Row, 2);
  Value *Whole = B.CreateLoad(Matrix, B.CreateAlloca(Matrix));
  unsigned Path[] = {1, 0};
  Value *Cell = B.CreateExtractValue(Whole, Path);
  Value *Slot = B.CreateAlloca(Cell->getType());
  B.CreateLoad(Slot);
}
