// The global's type is the first argument, though that is a dereference.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <vector>
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  std::vector<Type *> Types{B.getDoubleTy()};
  Value *P = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  if (!Types.empty())
    P = new GlobalVariable(*Types.begin(), 0, GlobalValue::ExternalLinkage);
  B.CreateLoad(P);
}
