// A class inside a function overrides the method.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Access {
  virtual Value *address(IRBuilder<> &B, Value *Raw) { return B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo()); }
};
static void fetch(IRBuilder<> &B, Access &A, Value *Raw) { B.CreateLoad(A.address(B, Raw)); }
void build(Module &M, IRBuilder<> &B) {
  struct Wide : Access {
    Value *address(IRBuilder<> &B, Value *Raw) override { return B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()); }
  };
  Wide W;
  fetch(B, W, B.CreateAlloca(B.getInt64Ty()));
}
