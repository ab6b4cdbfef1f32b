#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Slot {
  union {
    Value *Ptr;
    Constant *Const;
  };
};
Value *build(IRBuilder<> &B, Slot &S, Value *Raw, bool W) {
  if (W)
    S.Ptr = B.CreateBitCast(Raw, B.getInt8Ty()->getPointerTo());
  else
    S.Ptr = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  return B.CreateLoad(S.Ptr);
}
