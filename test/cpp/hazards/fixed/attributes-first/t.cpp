// The attributes come before the result and the parameters.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  AttributeList Attributes;
  Type *Result = B.getInt16Ty(), *First = B.getDoubleTy();
  FunctionCallee Hook = M.getOrInsertFunction("hook", Attributes, Result, First);
  Value *Slot = B.CreateAlloca(Hook.getFunctionType()->getParamType(0));
  B.CreateLoad(Slot);
}
