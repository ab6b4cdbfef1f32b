#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <algorithm>
#include <vector>
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  std::vector<Value *> Slots = {B.CreateBitCast(B.CreateAlloca(B.getInt8Ty()), B.getDoubleTy()->getPointerTo())}, Typed;
  std::copy(Slots.begin(), Slots.end(), std::back_inserter(Typed));
  B.CreateLoad(Typed.front());
}
