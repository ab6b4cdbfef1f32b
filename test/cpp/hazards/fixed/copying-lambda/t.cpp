// To name the builder in this lambda is to copy it.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  unsigned Space = 1;
  auto Shared = [=](Type *T) { return T->getPointerTo(Space); };
  B.CreateAlloca(Shared(B.getDoubleTy()));
}
