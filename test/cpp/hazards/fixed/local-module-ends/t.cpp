// The module that the type was taken from ends with its block.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Value *P;
  GlobalVariable *Found;
  {
    Module Scratch("s", M.getContext());
    new GlobalVariable(Scratch, B.getDoubleTy(), false, GlobalValue::ExternalLinkage, nullptr, "g");
    Found = Scratch.getNamedGlobal("g");
    P = B.CreateBitCast(Raw, Found->getValueType()->getPointerTo());
  }
  B.CreateLoad(P);
}
