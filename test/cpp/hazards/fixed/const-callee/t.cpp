// A const method cannot call a method that is not const.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Emitter {
  Module *Mod;
  Type *wordType() { return Mod->getDataLayout().getIntPtrType(Mod->getContext()); }
  Value *fetch(IRBuilder<> &B, Value *P) const { return B.CreateLoad(P); }
  void emit(IRBuilder<> &B, Value *Raw) { fetch(B, B.CreateBitCast(Raw, wordType()->getPointerTo())); }
};
void build(Module &M, IRBuilder<> &B) {
  Emitter E;
  E.Mod = &M;
  E.emit(B, B.CreateAlloca(B.getInt8Ty()));
}
