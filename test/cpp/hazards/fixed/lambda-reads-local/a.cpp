// A lambda reads a local that changes between two of its calls.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt64Ty());
  unsigned Bits = 64;
  auto chunk = [&] { return B.getIntNTy(Bits); };
  while (Bits >= 16) {
    Value *P = B.CreateBitCast(Raw, chunk()->getPointerTo());
    Bits /= 2;
    B.CreateLoad(P);
  }
}
