// The index changes inside a comparison.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  StructType *Obj = StructType::get(B.getInt32Ty(), B.getDoubleTy(), B.getInt8Ty());
  Value *P = B.CreateAlloca(Obj);
  unsigned I = 0;
  while (++I != 3)
    B.CreateLoad(Obj->getStructElementType(I), B.CreateStructGEP(Obj, P, I));
}
