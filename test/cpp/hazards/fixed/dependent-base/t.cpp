// A member of a base that depends on a template parameter needs `this->`.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

template <typename Derived> struct Holder {
  IRBuilder<> &Builder;
  Holder(IRBuilder<> &B) : Builder(B) {}
};
template <typename Derived> struct Typing : Holder<Derived> {
  Typing(IRBuilder<> &B) : Holder<Derived>(B) {}
  Type *byReference(Type *T) { return T->getPointerTo(); }
};
void build(Module &M, IRBuilder<> &B) { B.CreateAlloca(Typing<int>(B).byReference(B.getInt8Ty())); }
