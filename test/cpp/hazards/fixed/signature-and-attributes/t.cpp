// With attributes after it, the type is still the signature and not the result.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  FunctionType *Signature = FunctionType::get(B.getDoubleTy(), false);
  AttributeList Attributes;
  FunctionCallee Clock = M.getOrInsertFunction("clock", Signature, Attributes);
  Value *Now = B.CreateCall(Clock);
  Value *Slot = B.CreateAlloca(Now->getType());
  B.CreateLoad(Slot);
}
