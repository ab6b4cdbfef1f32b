#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;
Type *cursorType(LLVMContext &C);
void build(Module &M, IRBuilder<> &B) {
  new GlobalVariable(M, cursorType(M.getContext()), false, GlobalValue::ExternalLinkage, nullptr, "cursor");
  B.CreateLoad(B.CreateLoad(M.getGlobalVariable("cursor")));
}
