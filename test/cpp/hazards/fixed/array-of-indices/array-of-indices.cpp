#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <array>
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  StructType *Pair = StructType::get(B.getInt16Ty(), B.getDoubleTy());
  Value *Slot = B.CreateAlloca(Pair);
  std::array<Value *, 2> Path = {};
  Path[0] = B.getInt32(0);
  Path[1] = B.getInt32(1);
  B.CreateLoad(B.CreateInBoundsGEP(Pair, Slot, Path));
}
