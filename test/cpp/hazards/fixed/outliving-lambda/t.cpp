// The lambda runs after the builder has gone.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <functional>
using namespace llvm;

std::function<Type *(Type *)> byReference(BasicBlock *Entry) {
  IRBuilder<> Local(Entry);
  return [&](Type *T) -> Type * { return T->getPointerTo(); };
}
