// The branch goes with its cast.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void send(IRBuilder<> &B, FunctionCallee Out, Value *P, bool Heap) {
  if (!Heap)
    P = B.CreateBitCast(P, B.getInt16Ty()->getPointerTo());
  else
    B.CreateCall(Out, {});
  B.CreateCall(Out, {P});
}
