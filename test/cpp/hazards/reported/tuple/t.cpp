// The pointer travels in a tuple.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <tuple>
using namespace llvm;

static std::tuple<Value *, unsigned, bool> locate(IRBuilder<> &B, Value *Raw) {
  return std::make_tuple(B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()), 8u, false);
}
void build(Module &M, IRBuilder<> &B) {
  auto Found = locate(B, B.CreateAlloca(B.getInt8Ty()));
  B.CreateLoad(std::get<0>(Found));
}
