#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;
void build(Module &M, IRBuilder<> &B) {
  Type *Table = ArrayType::get(FunctionType::get(B.getInt32Ty(), false)->getPointerTo(), 5);
  new GlobalVariable(M, Table, false, GlobalValue::ExternalLinkage, nullptr, "hooks");
  GlobalVariable *Hooks = M.getGlobalVariable("hooks");
  auto *Hook = B.CreateLoad(B.CreateGEP(Hooks, {B.getInt32(0), B.getInt32(0)}));
  B.CreateCall(cast<FunctionType>(Hook->getType()->getPointerElementType()), Hook);
}
