// The helper is also called through a pointer, so its signature must stay.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Value *read(IRBuilder<> &B, Value *P) { return B.CreateLoad(P); } // expect: manual
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt64Ty());
  read(B, B.CreateBitCast(Raw, B.getInt8PtrTy())); // expect: note
  read(B, B.CreateBitCast(Raw, B.getInt16Ty()->getPointerTo())); // expect: note
  Value *(*Handler)(IRBuilder<> &, Value *) = read;
  Handler(B, B.CreateBitCast(Raw, B.getFloatTy()->getPointerTo())); // expect: note
}
