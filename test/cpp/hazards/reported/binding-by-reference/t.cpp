#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Slot { Value *Ptr; int N; };
void asInt(IRBuilder<> &B, Slot &S, Value *Raw) { S.Ptr = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo()); }
void asDouble(IRBuilder<> &B, Slot &S, Value *Raw) { auto &[P, N] = S; P = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()); }
Value *read(IRBuilder<> &B, Slot &S) { return B.CreateLoad(S.Ptr); }
