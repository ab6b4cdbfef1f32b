// A constructor that is called with braces changes a member.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Emitter {
  Emitter() {}
  Type *Current = nullptr;
  void emit(IRBuilder<> &B, Value *Raw, Type *Outer, Type *Inner);
};
struct Expecting {
  Emitter &E;
  Type *Saved;
  Expecting(Emitter &E, Type *T) : E(E), Saved(E.Current) { E.Current = T; }
  ~Expecting() { E.Current = Saved; }
};
void Emitter::emit(IRBuilder<> &B, Value *Raw, Type *Outer, Type *Inner) {
  Value *P = B.CreateBitCast(Raw, Current->getPointerTo());
  Expecting Scope{*this, Inner};
  B.CreateLoad(P);
}
void build(Module &M, IRBuilder<> &B) {
  Emitter E;
  E.Current = B.getInt32Ty();
  E.emit(B, B.CreateAlloca(B.getInt64Ty()), B.getInt32Ty(), B.getDoubleTy());
}
