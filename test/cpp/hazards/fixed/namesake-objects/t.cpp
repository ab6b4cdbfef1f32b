// Two blocks each have a local of one name, for different objects.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Var {
  Value *Addr = nullptr;
};
static Value *read(IRBuilder<> &B, Var *V) { return B.CreateLoad(V->Addr); }
static void bind(IRBuilder<> &B, Value *Raw, Var *Count, Var *Sum) {
  if (Count) {
    Var *V = Count;
    V->Addr = B.CreateBitCast(Raw, B.getInt16Ty()->getPointerTo());
  }
  Var *V = Sum;
  V->Addr = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
}
void build(Module &M, IRBuilder<> &B) {
  Var Count, Sum;
  bind(B, B.CreateAlloca(B.getInt8Ty()), &Count, &Sum);
  read(B, &Count);
  read(B, &Sum);
}
