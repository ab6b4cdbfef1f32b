#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Value *loadIt(IRBuilder<> &B, Value *P) { return B.CreateLoad(P); }
struct Holder {
  decltype(loadIt(std::declval<IRBuilder<> &>(), nullptr)) V;
  Holder(IRBuilder<> &B, Value *Raw) : V(loadIt(B, B.CreateBitCast(Raw, B.getInt8Ty()->getPointerTo()))) {}
};
void build(IRBuilder<> &B, Value *Raw) { loadIt(B, B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo())); }
