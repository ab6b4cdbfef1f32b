// A parameter hides the class that a new local is declared with.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

enum Kind { Integer, Real };
static Value *read(IRBuilder<> &B, Value *Raw, Kind Type) {
  Value *P;
  if (Type == Real)
    P = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  else
    P = B.CreateBitCast(Raw, B.getInt16Ty()->getPointerTo());
  return B.CreateLoad(P);
}
void build(Module &M, IRBuilder<> &B) { read(B, B.CreateAlloca(B.getInt8Ty()), Real); }
