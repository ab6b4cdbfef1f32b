#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <variant>
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty());
  std::variant<int, long> Offset = 0;
  Value *P = std::visit([&](auto) -> Value * { return B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()); }, Offset);
  B.CreateLoad(P);
}
