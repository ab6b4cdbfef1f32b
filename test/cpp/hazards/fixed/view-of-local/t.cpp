// A view refers to the local itself, which has to stay a `Value *`.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  AllocaInst *Slot = B.CreateAlloca(B.getDoubleTy());
  FunctionCallee Init = M.getOrInsertFunction("init", B.getVoidTy(), B.getInt8PtrTy());
  Value *Bytes = B.CreateBitCast(Slot, B.getInt8PtrTy());
  ArrayRef<Value *> Args = Bytes;
  B.CreateCall(Init, std::vector<Value *>{Args[0]});
}
