#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Layout {
  virtual Value *field(IRBuilder<> &B, Value *P, unsigned N = 0) = 0;
};
struct Boxed : Layout {
  Value *field(IRBuilder<> &B, Value *P, unsigned N = 1) override {
    return B.CreateStructGEP(StructType::get(B.getDoubleTy(), B.getInt16Ty()), P, N);
  }
};
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Boxed Impl;
  Layout &L = Impl;
  Value *Box = B.CreateAlloca(StructType::get(B.getDoubleTy(), B.getInt16Ty()));
  B.CreateLoad(L.field(B, Box));
}
