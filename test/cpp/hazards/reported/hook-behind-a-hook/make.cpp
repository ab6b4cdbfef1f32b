#include "make.h"
static Value *real(IRBuilder<> &B, Value *Bits) { return B.CreateIntToPtr(Bits, B.getDoubleTy()->getPointerTo()); }
Value *make(IRBuilder<> &B, Value *Bits) {
  Value *(*Inner)(IRBuilder<> &, Value *) = real;
  return Inner(B, Bits);
}
