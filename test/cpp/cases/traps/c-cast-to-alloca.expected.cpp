// A C cast does not make a GEP an alloca.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  StructType *T = StructType::get(B.getInt32Ty(), B.getInt64Ty());
  Value *P = B.CreateAlloca(T);
  AllocaInst *Field = (AllocaInst *)B.CreateStructGEP(T, P, 1);
  B.CreateLoad(B.getInt64Ty(), Field);
}
