// The other argument, which may be evaluated first, replaces the type.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static int widen(IRBuilder<> &B, Type *&T) { T = B.getDoubleTy(); return 0; }
static void use(Value *, int) {}
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Type *T = M.size() ? (Type *)B.getInt32Ty() : B.getInt16Ty();
  Value *P = B.CreateBitCast(Raw, T->getPointerTo());
  use(B.CreateLoad(P), widen(B, T));
}
