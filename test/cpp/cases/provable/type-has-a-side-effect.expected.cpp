// The type is made once, and kept in a local.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Type *lower(IRBuilder<> &B, unsigned Size) { return StructType::create(B.getContext(), {B.getIntNTy(Size)}, "cell"); }
Value *read(IRBuilder<> &B, Value *Raw, unsigned Size) {
  Type *PElemTy = lower(B, Size);
  return B.CreateLoad(PElemTy, Raw);
}
void build(Module &M, IRBuilder<> &B) { Value *Raw = B.CreateAlloca(B.getInt64Ty()); read(B, Raw, 8); read(B, Raw, 16); }
