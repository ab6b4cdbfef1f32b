#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Slot { Value *Ptr; };
void set(IRBuilder<> &B, Slot &S, Value *Raw, Type *T) { S.Ptr = B.CreateBitCast(Raw, T->getPointerTo()); }
void deref(IRBuilder<> &B, Slot &Dst, Slot &Src) {
  Dst.Ptr = B.CreateIntToPtr(B.CreateLoad(Src.Ptr), B.getDoubleTy()->getPointerTo());
}
void build(IRBuilder<> &B, Value *Raw) {
  Slot S;
  set(B, S, Raw, B.getInt64Ty());
  deref(B, S, S);
}
