// An element of the member changes after the type is made from it.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <vector>
using namespace llvm;

struct Frame {
  std::vector<Type *> Fields;
  void widen(IRBuilder<> &B, Value *Raw) {
    Value *Old = B.CreateBitCast(Raw, StructType::get(B.getContext(), Fields)->getPointerTo());
    Fields[1] = B.getInt64Ty();
    B.CreateLoad(Old);
  }
};
void build(Module &M, IRBuilder<> &B) {
  Frame F;
  F.Fields.push_back(B.getInt8Ty());
  F.Fields.push_back(B.getInt16Ty());
  F.widen(B, B.CreateAlloca(B.getInt8Ty()));
}
