// The branch for typed pointers goes, with its site.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

Value *read(IRBuilder<> &B, Value *P, Type *T) {
  assert(cast<PointerType>(P->getType())->isOpaqueOrPointeeTypeMatches(T));
  if (B.getContext().supportsTypedPointers())
    return B.CreateLoad(P->getType()->getPointerElementType(), P);
  return B.CreateLoad(T, P);
}
