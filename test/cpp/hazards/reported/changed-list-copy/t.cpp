// The callee changes an element of its own copy of the list.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <vector>
using namespace llvm;

static Value *widened(IRBuilder<> &B, Value *Raw, std::vector<Type *> Fields) {
  Fields[0] = B.getInt64Ty();
  return B.CreateBitCast(Raw, StructType::get(B.getContext(), Fields)->getPointerTo());
}
void build(Module &M, IRBuilder<> &B) {
  std::vector<Type *> Fields = {B.getInt8Ty(), B.getInt16Ty()};
  Value *Raw = B.CreateAlloca(B.getInt8Ty());
  B.CreateLoad(widened(B, Raw, Fields));
}
