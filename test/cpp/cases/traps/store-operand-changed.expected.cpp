// A helper changes the store that knew the type.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static void narrow(StoreInst *S, IRBuilder<> &B) {
  S->setOperand(0, B.getInt8(0));
  S->setOperand(1, B.CreateAlloca(B.getInt8Ty()));
}
void check(StoreInst *SI, IRBuilder<> &B) {
  Value *Old = SI->getPointerOperand();
  narrow(SI, B);
  B.CreateLoad(Old); // expect: manual
}
void build(Module &M, IRBuilder<> &B) { check(B.CreateStore(B.getInt64(0), B.CreateAlloca(B.getInt64Ty())), B); }
