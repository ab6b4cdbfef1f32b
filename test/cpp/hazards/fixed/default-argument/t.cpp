// A default argument may not name a parameter.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Type *Word;
static Value *reserve(IRBuilder<> &B, Type *T = Word->getPointerTo()) { return B.CreateAlloca(T); }
void build(Module &M, IRBuilder<> &B) {
  Word = B.getInt64Ty();
  reserve(B);
}
