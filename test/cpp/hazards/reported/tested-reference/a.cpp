#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <vector>
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  std::vector<Value *> Stack{B.CreateAlloca(B.getInt16Ty())};
  Value *&Top = Stack.back();
  if (isa<AllocaInst>(Top)) {
    Stack.back() = B.CreateIntToPtr(B.CreatePtrToInt(Raw, B.getInt64Ty()), B.getDoubleTy()->getPointerTo());
    B.CreateLoad(Top);
  }
}
