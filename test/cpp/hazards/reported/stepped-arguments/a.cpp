#include "llvm/IR/IRBuilder.h"
using namespace llvm;
void h(IRBuilder<> &B, Module &M){
  Type *A0 = B.getInt32Ty()->getPointerTo();
  Type *A1 = B.getDoubleTy()->getPointerTo();
  Function *F = Function::Create(FunctionType::get(B.getVoidTy(), {A0, A1}, false), Function::ExternalLinkage, "f", M);
  auto A = F->arg_begin();
  ++A;
  B.CreateLoad(&*A);
}
