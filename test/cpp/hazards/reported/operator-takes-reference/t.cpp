// An operator of the project's replaces its right operand.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Widener {
  IRBuilder<> &B;
  void operator<<(Value *&Raw) { Raw = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()); }
};
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Value *P = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  Widener W{B};
  W << P;
  B.CreateLoad(P);
}
