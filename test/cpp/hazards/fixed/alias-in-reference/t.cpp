#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(IRBuilder<> &B, Value *Raw, Value *Other) {
  Value *Typed = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  Value *const &Keep = Typed;
  B.CreateStore(B.getInt32(0), Typed);
  Raw = Other;
  B.CreateStore(B.getInt32(1), Keep);
  B.CreateStore(B.getInt8(1), Raw);
}
