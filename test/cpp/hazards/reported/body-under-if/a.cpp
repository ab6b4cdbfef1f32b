#include "llvm/IR/IRBuilder.h"
using namespace llvm;
Value *read(IRBuilder<> &B, Value *Raw, bool IsWide) {
  Value *P = B.CreateBitCast(Raw, B.getInt8Ty()->getPointerTo());
  if (IsWide)
#ifdef HUGE
    P = B.CreateBitCast(Raw, B.getInt64Ty()->getPointerTo());
#else
    P = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
#endif
  return B.CreateLoad(P);
}
