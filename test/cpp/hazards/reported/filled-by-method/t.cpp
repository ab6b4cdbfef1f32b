// A method fills the object that a binding takes apart.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Place {
  Value *Ptr;
  unsigned Size;
  void aim(IRBuilder<> &B, Value *Raw) { Ptr = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()); }
};
void build(Module &M, IRBuilder<> &B) {
  Place Where;
  Where.aim(B, B.CreateAlloca(B.getInt8Ty()));
  auto [P, Size] = Where;
  B.CreateLoad(P);
}
