// A free function has no object whose member it could name.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Emitter {
  Type *Word;
  void emit(IRBuilder<> &B, Value *Raw);
};
static Value *fetch(IRBuilder<> &B, Value *P) { return B.CreateLoad(P); }
void Emitter::emit(IRBuilder<> &B, Value *Raw) { fetch(B, B.CreateBitCast(Raw, Word->getPointerTo())); }
void build(Module &M, IRBuilder<> &B) {
  Emitter E;
  E.Word = M.getDataLayout().getIntPtrType(M.getContext());
  E.emit(B, B.CreateAlloca(B.getInt8Ty()));
}
