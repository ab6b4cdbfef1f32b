#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;
static Value *emitNear(Module &M, IRBuilder<> &B) {
  return new GlobalVariable(M, B.getDoubleTy()->getPointerTo(), false, GlobalValue::ExternalLinkage, nullptr, "near");
}
static Value *emitFar(Module &M, IRBuilder<> &B) {
  new GlobalVariable(M, B.getFloatTy()->getPointerTo(), false, GlobalValue::ExternalLinkage, nullptr, "far");
  return M.getGlobalVariable("far");
}
void build(Module &M, IRBuilder<> &B, bool IsNear) {
  Value *(*Emit)(Module &M, IRBuilder<> &B) = IsNear ? emitNear : emitFar;
  B.CreateLoad(B.CreateLoad(Emit(M, B)));
}
