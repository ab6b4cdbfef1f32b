#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;
struct Abi {
  virtual Type *word(IRBuilder<> &B) { return B.getInt32Ty(); }
  Value *slot(IRBuilder<> &B, Value *Raw) { return B.CreateBitCast(Raw, word(B)->getPointerTo()); }
};
struct Abi64 : Abi { Type *word(IRBuilder<> &B) override { return B.getInt64Ty(); } };
struct User : Abi { Value *f(IRBuilder<> &B, Abi &O, Value *Raw) { return B.CreateLoad(O.slot(B, Raw)); } };
struct Base { Type *Ty; Value *as(IRBuilder<> &B, Value *Raw) { return B.CreateBitCast(Raw, Ty->getPointerTo()); } };
struct Derived : Base { Type *Ty; Value *f(IRBuilder<> &B, Value *Raw) { return B.CreateLoad(as(B, Raw)); } };
Value *g(IRBuilder<> &B, Derived &D, Value *Raw) { return B.CreateLoad(D.as(B, Raw)); }
