#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;
struct Handle;
struct Handle { };
static Handle *box(Value *V) { return reinterpret_cast<Handle *>(V); }
Value *f(IRBuilder<> &B, Value *Raw, bool K) {
  Handle *H = box(B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()));
  Value *P = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  if (K)
    P = reinterpret_cast<Value *>(H);
  return B.CreateLoad(P);
}
