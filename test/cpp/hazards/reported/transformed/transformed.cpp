#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <algorithm>
#include <vector>
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  std::vector<Value *> Slots = {B.CreateAlloca(B.getInt8Ty())}, Typed;
  std::transform(Slots.begin(), Slots.end(), std::back_inserter(Typed),
                 [&](Value *V) -> Value * { return B.CreateBitCast(V, B.getDoubleTy()->getPointerTo()); });
  B.CreateLoad(Typed.front());
}
