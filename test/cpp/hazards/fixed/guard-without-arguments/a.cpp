// A default constructor changes a global.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static unsigned Lanes = 4;
struct ScalarMode {
  unsigned Saved;
  ScalarMode() : Saved(Lanes) { Lanes = 1; }
  ~ScalarMode() { Lanes = Saved; }
};
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Value *P = B.CreateBitCast(Raw, ArrayType::get(B.getFloatTy(), Lanes)->getPointerTo());
  ScalarMode Scalar;
  B.CreateLoad(P);
}
