#include "make.h"
Value *read(IRBuilder<> &B, Value *Bits) {
  Value *(*Outer)(IRBuilder<> &, Value *) = make;
  return B.CreateLoad(Outer(B, Bits));
}
