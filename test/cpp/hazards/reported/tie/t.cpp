// std::tie takes its values from the other side of the assignment.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <tuple>
using namespace llvm;

static std::pair<Value *, unsigned> locate(IRBuilder<> &B, Value *Raw) {
  return {B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()), 8};
}
void build(Module &M, IRBuilder<> &B) {
  Value *P;
  unsigned Size;
  std::tie(P, Size) = locate(B, B.CreateAlloca(B.getInt8Ty()));
  B.CreateLoad(P);
}
