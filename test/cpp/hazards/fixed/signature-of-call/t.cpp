// A call's function type is its callee's, not what its result points to.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Type *Byte = B.getInt8Ty();
  Function *Next = Function::Create(FunctionType::get(Byte->getPointerTo(), false), Function::ExternalLinkage, "next", M);
  CallInst *Call = B.CreateCall(Next);
  Value *Again = B.CreateBitCast(Call, Call->getFunctionType()->getPointerTo());
  B.CreateCall(cast<FunctionType>(Again->getType()->getPointerElementType()), Again);
}
