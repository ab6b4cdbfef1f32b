// A type variable beside the pointer is set in each branch.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void emit(IRBuilder<> &B, Value *Raw, bool Wide) {
  Type *PElemTy = nullptr;
  Value *P;
  if (Wide) {
    PElemTy = B.getInt64Ty();
    P = Raw;
  } else {
    PElemTy = B.getInt16Ty();
    P = Raw;
  }
  B.CreateLoad(PElemTy, B.CreateGEP(PElemTy, P, B.getInt32(1)));
}
void build(Module &M, IRBuilder<> &B) { Value *Raw = B.CreateAlloca(B.getDoubleTy()); emit(B, Raw, true); emit(B, Raw, false); }
