// A returned object binds the member.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Handle { Value *&Slot; Handle(Value *&S) : Slot(S) {} void set(Value *V) { Slot = V; } };
struct Gen {
  Value *Cur;
  Handle handle() { return Cur; }
  void read(IRBuilder<> &B) { B.CreateLoad(Cur); }
};
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Gen G;
  G.Cur = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  G.handle().set(B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()));
  G.read(B);
}
