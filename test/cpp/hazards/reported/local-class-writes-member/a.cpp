// A class inside a function writes a member that it inherits.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Emitter {
  Emitter(IRBuilder<> &B, Value *Raw) { Slot = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo()); }
  void fetch(IRBuilder<> &B) { B.CreateLoad(Slot); }
  Value *Slot;
};
void build(Module &M, IRBuilder<> &B) {
  struct Wide : Emitter {
    Wide(IRBuilder<> &B, Value *Raw) : Emitter(B, Raw) { Slot = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()); }
  };
  Wide W(B, B.CreateAlloca(B.getInt64Ty()));
  W.fetch(B);
}
