// A method of LLVM's writes the number that it is given.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Value *typed(IRBuilder<> &B, Value *Raw, StringRef Suffix) {
  unsigned Bits = 32;
  Suffix.getAsInteger(10, Bits);
  return B.CreateBitCast(Raw, B.getIntNTy(Bits)->getPointerTo());
}
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty());
  B.CreateLoad(typed(B, Raw, "16"));
}
