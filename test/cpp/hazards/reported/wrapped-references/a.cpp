#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <vector>
#include <functional>
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Value *P = B.CreateBitCast(Raw, B.getInt16Ty()->getPointerTo());
  std::vector<std::reference_wrapper<Value *>> Live;
  Live.push_back(P);
  for (Value *&Each : Live)
    Each = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  B.CreateLoad(P);
}
