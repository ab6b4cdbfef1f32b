// A new local may not be jumped over, and the type is made once, when it is needed.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Type *fresh(IRBuilder<> &B) { return StructType::create(B.getContext(), {B.getInt8Ty()}, "cell"); }
static void emit(IRBuilder<> &B, Value *Raw, int Kind) {
  Value *P;
  switch (Kind) {
  case 0:
    P = B.CreateBitCast(Raw, fresh(B)->getPointerTo()); // expect: note
    B.CreateLoad(P); // expect: manual
    break;
  default:
    Kind > 1 && B.CreateLoad(B.CreateBitCast(Raw, fresh(B)->getPointerTo())); // expect: manual, expect: note
  }
}
void build(Module &M, IRBuilder<> &B) { for (int Kind : {1, 0, 1, 2}) emit(B, B.CreateAlloca(B.getInt64Ty()), Kind); }
