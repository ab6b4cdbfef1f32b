#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <vector>
using namespace llvm;

static std::vector<Value *> &operator<<(std::vector<Value *> &List, Value *V) {
  List.push_back(V);
  return List;
}
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  std::vector<Value *> Ops{B.CreateBitCast(Raw, B.getInt16Ty()->getPointerTo())};
  Ops << B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  B.CreateLoad(Ops.back());
}
