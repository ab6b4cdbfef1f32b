// A structured binding takes apart a struct whose members were assigned by name.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Place {
  Value *Ptr;
  unsigned Size;
};
static Place locate(IRBuilder<> &B, Value *Raw, bool IsByte) {
  if (IsByte)
    return {Raw, 1};
  Place Wide;
  Wide.Ptr = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  Wide.Size = 8;
  return Wide;
}
void build(Module &M, IRBuilder<> &B) {
  auto [P, Size] = locate(B, B.CreateAlloca(B.getInt8Ty()), false);
  B.CreateLoad(P);
}
