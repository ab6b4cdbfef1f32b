// The call that names a pointee may throw.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Type *lower(IRBuilder<> &B, unsigned Bits) {
  if (Bits > 64)
    throw Bits;
  return B.getIntNTy(Bits);
}
void build(Module &M, IRBuilder<> &B) {
  B.CreateAlloca(lower(B, 32));
  try {
    B.CreateAlloca(lower(B, 128)->getPointerTo());
  } catch (unsigned Bits) {
    B.CreateAlloca(ArrayType::get(B.getInt8Ty(), Bits / 8));
  }
}
