// A template parameter hides the constant of the same name.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static const unsigned Bits = 64;
template <unsigned Bits> static Value *asInteger(IRBuilder<> &B, Value *Raw) {
  return B.CreateBitCast(Raw, B.getIntNTy(Bits)->getPointerTo());
}
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getIntNTy(Bits));
  B.CreateLoad(asInteger<16>(B, Raw));
}
