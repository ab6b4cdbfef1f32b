// A std::array is often filled through two pairs of braces.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <array>
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty());
  std::array<Value *, 2> Parts = {{Raw, B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo())}};
  if (M.getName() == "narrow")
    Parts[1] = B.CreateBitCast(Raw, B.getFloatTy()->getPointerTo());
  B.CreateLoad(Parts[1]);
}
