// The file keeps to 80 columns, so the result does.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

Value *element(IRBuilder<> &Builder, AllocaInst *Parameters, unsigned Index) {
  Value *Slot = Builder.CreateGEP(
      Parameters, {Builder.getInt64(0), Builder.getInt64(Index)}, "slot");
  return Builder.CreateLoad(Parameters, /*isVolatile=*/true, "parameters");
}
