// The pointer is kept in a variant.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <variant>
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  std::variant<long, Value *> Operand;
  Operand = B.CreateBitCast(B.CreateAlloca(B.getInt8Ty()), B.getDoubleTy()->getPointerTo());
  Value *P = std::get<Value *>(Operand);
  B.CreateLoad(P);
}
