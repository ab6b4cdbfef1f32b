// A default member initializer changes a global.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static unsigned Depth = 1;
struct Level { unsigned Number = Depth++; };
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt64Ty());
  Value *P = B.CreateBitCast(Raw, ArrayType::get(B.getInt8Ty(), Depth)->getPointerTo());
  Level Inner;
  B.CreateLoad(P);
}
