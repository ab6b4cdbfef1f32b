// A const method cannot call getPtrTy on its own builder.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

class Gen {
  IRBuilder<> Builder;

public:
  explicit Gen(LLVMContext &C) : Builder(C) {}
  Type *byReference(Type *T) const { return T->getPointerTo(); }
};
void build(Module &M, IRBuilder<> &B) { B.CreateAlloca(Gen(M.getContext()).byReference(B.getDoubleTy())); }
