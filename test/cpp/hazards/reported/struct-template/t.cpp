// The `class` in a template head does not make the members of a struct private.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

template <class Info> struct Slot {
  Value *Ptr;
  Info Extra;
};
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty());
  Slot<int> Narrow;
  Narrow.Ptr = B.CreateBitCast(Raw, B.getInt16Ty()->getPointerTo());
  Slot<int> Wide = {B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()), 8};
  B.CreateLoad(Wide.Ptr);
}
