// A class inside a function calls a method that it inherits.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Emitter {
  void fetch(IRBuilder<> &B, Value *P) { B.CreateLoad(P); }
  void word(IRBuilder<> &B, Value *Raw) { fetch(B, B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo())); }
};
void build(Module &M, IRBuilder<> &B) {
  struct Wide : Emitter {
    void real(IRBuilder<> &B, Value *Raw) { fetch(B, B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo())); }
  } W;
  Value *Raw = B.CreateAlloca(B.getInt64Ty());
  W.word(B, Raw);
  W.real(B, Raw);
}
