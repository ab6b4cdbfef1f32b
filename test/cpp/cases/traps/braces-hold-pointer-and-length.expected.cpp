// The braces make an ArrayRef of three indices.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <vector>
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Type *Row = ArrayType::get(B.getInt32Ty(), 4);
  Value *Grid = B.CreateAlloca(ArrayType::get(Row, 4)), *Z = B.getInt32(0);
  std::vector<Value *> Idx{Z, Z, Z};
  B.CreateLoad(B.CreateGEP(cast<AllocaInst>(Grid)->getAllocatedType(), Grid, {Idx.data(), Idx.size()})); // expect: manual
}
