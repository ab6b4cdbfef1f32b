// An object converts itself to the value that it holds.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Operand {
  Value *V = nullptr;
  operator Value *() const { return V; }
};
void build(Module &M, IRBuilder<> &B) {
  Value *P = B.CreateAlloca(B.getInt64Ty());
  if (M.getName() != "soft-float") {
    Operand Real;
    Real.V = B.CreateBitCast(P, B.getDoubleTy()->getPointerTo());
    P = Real;
  }
  B.CreateLoad(P);
}
