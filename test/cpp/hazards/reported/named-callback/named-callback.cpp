#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <algorithm>
#include <vector>
using namespace llvm;

static Value *asReal(Instruction *I) {
  IRBuilder<> B(I->getParent());
  return B.CreateBitCast(I, B.getDoubleTy()->getPointerTo());
}
void build(Module &M, IRBuilder<> &B) {
  std::vector<Instruction *> Slots = {B.CreateAlloca(B.getInt8Ty())};
  std::vector<Value *> Typed(1);
  std::transform(Slots.begin(), Slots.end(), Typed.begin(), asReal);
  B.CreateLoad(Typed.front());
}
