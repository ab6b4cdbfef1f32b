// The branch for typed pointers goes, with its site.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

Value *read(IRBuilder<> &B, Value *P, Type *T) {
  return B.CreateLoad(T, P);
}
