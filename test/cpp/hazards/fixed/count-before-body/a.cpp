// A struct's number of members changes with setBody.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  StructType *S = StructType::create(M.getContext(), "s");
  Value *P = B.CreateBitCast(Raw, ArrayType::get(B.getInt8Ty(), S->getNumElements())->getPointerTo());
  S->setBody({B.getInt32Ty(), B.getInt32Ty()});
  B.CreateLoad(P);
}
