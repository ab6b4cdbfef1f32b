#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Options {
  unsigned Bits = 16;
};
static void widen(IRBuilder<> &B, Options &O, StringRef Text, Value *Raw) {
  Value *From = B.CreateBitCast(Raw, B.getIntNTy(O.Bits)->getPointerTo());
  Text.getAsInteger(10, O.Bits);
  B.CreateZExt(B.CreateLoad(From), B.getIntNTy(O.Bits));
}
void build(Module &M, IRBuilder<> &B) {
  Options O;
  widen(B, O, "64", B.CreateAlloca(B.getInt8Ty()));
}
