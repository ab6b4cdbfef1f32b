// A local that only renames another value goes.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void store(IRBuilder<> &B, Value *Raw, Value *V) {
  Value *Typed = B.CreateBitCast(Raw, V->getType()->getPointerTo());
  B.CreateStore(V, Typed);
}
