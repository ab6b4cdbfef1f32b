// One item of a list is a pack of several indices.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

template <typename... Ints> static Value *loadAt(IRBuilder<> &B, Value *Base, Ints... Path) {
  Value *Element = B.CreateInBoundsGEP(Base, {B.getInt32(Path)...});
  return B.CreateLoad(Element);
}
void build(Module &M, IRBuilder<> &B) {
  loadAt(B, B.CreateAlloca(ArrayType::get(B.getDoubleTy(), 4)), 0, 2);
}
