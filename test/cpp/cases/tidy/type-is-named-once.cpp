// The size stays in one place.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void fill(IRBuilder<> &B, int Bytes, Value *I, Value *J) {
  Value *Heap = B.CreateAlloca(ArrayType::get(B.getInt8Ty(), Bytes));
  B.CreateStore(B.getInt8(1), B.CreateGEP(Heap, {B.getInt32(0), I}));
  B.CreateStore(B.getInt8(2), B.CreateGEP(Heap, {B.getInt32(0), J}));
}
