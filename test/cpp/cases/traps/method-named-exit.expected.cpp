// A method named exit returns.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Scopes { int Depth = 0; void enter() { ++Depth; } void exit() { --Depth; } };
void emit(IRBuilder<> &B, Scopes &S, bool Wide) {
  Value *P = B.CreateAlloca(B.getInt32Ty());
  if (Wide) {
    S.enter();
    P = B.CreateAlloca(B.getInt64Ty());
    S.exit();
  }
  B.CreateLoad(cast<AllocaInst>(P)->getAllocatedType(), P);
}
void build(Module &M, IRBuilder<> &B) { Scopes S; emit(B, S, true); }
