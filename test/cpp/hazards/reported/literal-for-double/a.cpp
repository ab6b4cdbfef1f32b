#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;
static Value *as(IRBuilder<> &B, Value *Raw, unsigned Bits = 32) { Bits *= 2; return B.CreateBitCast(Raw, B.getIntNTy(Bits)->getPointerTo()); }
Value *f(IRBuilder<> &B, Value *Raw) { return B.CreateLoad(as(B, Raw, 8)); }
static Value *bytes(IRBuilder<> &B, Value *Raw, unsigned N) { return B.CreateBitCast(Raw, B.getIntNTy(N * 8)->getPointerTo()); }
Value *g(IRBuilder<> &B, Value *Raw, unsigned K) { return B.CreateLoad(bytes(B, Raw, K + 1)); }
static Value *half(IRBuilder<> &B, Value *Raw, double N) { return B.CreateBitCast(Raw, B.getIntNTy(N / 2 * 16)->getPointerTo()); }
Value *h(IRBuilder<> &B, Value *Raw) { return B.CreateLoad(half(B, Raw, 3)); }
