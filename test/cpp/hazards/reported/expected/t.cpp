// The pointer comes back in an Expected.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"
using namespace llvm;

static Expected<Value *> address(IRBuilder<> &B, Value *Raw) {
  return B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
}
void build(Module &M, IRBuilder<> &B) {
  Value *P = cantFail(address(B, B.CreateAlloca(B.getInt8Ty())));
  B.CreateLoad(P);
}
