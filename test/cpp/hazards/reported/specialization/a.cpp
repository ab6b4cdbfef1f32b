#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;
template <class T> struct Traits { static Value *as(IRBuilder<> &B, Value *R) { return B.CreateBitCast(R, B.getInt32Ty()->getPointerTo()); } };
template <> struct Traits<double> { static Value *as(IRBuilder<> &B, Value *R) { return B.CreateBitCast(R, B.getDoubleTy()->getPointerTo()); } };
Value *f(IRBuilder<> &B, Value *R) { return B.CreateLoad(Traits<double>::as(B, R)); }
