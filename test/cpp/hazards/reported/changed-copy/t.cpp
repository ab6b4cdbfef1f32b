// The callee changes its own copy of the argument.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Access {
  Type *Ty;
  bool IsFlag;
};
static Value *address(IRBuilder<> &B, Value *Raw, Access A) {
  if (A.IsFlag)
    A.Ty = B.getInt16Ty();
  return B.CreateBitCast(Raw, A.Ty->getPointerTo());
}
void build(Module &M, IRBuilder<> &B) {
  Access Flag;
  Flag.Ty = B.getInt1Ty();
  Flag.IsFlag = true;
  Value *Raw = B.CreateAlloca(B.getInt8Ty());
  B.CreateLoad(address(B, Raw, Flag));
}
