#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;
template <class D> struct Base {
  Value *slot(IRBuilder<> &B, Value *R) { return B.CreateBitCast(R, B.getInt32Ty()->getPointerTo()); }
  Value *read(IRBuilder<> &B, Value *R) { return B.CreateLoad(static_cast<D *>(this)->slot(B, R)); }
};
struct Wide : Base<Wide> { Value *slot(IRBuilder<> &B, Value *R) { return B.CreateBitCast(R, B.getDoubleTy()->getPointerTo()); } };
Value *f(IRBuilder<> &B, Value *R) { return Wide().read(B, R); }
