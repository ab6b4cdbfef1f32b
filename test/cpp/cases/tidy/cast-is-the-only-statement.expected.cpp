// The branch goes with its cast.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void send(IRBuilder<> &B, FunctionCallee Out, Value *P, bool Heap) {
  if (Heap)
    B.CreateCall(Out, {});
  B.CreateCall(Out, {P});
}
