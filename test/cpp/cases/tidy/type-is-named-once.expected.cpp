// The size stays in one place.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void fill(IRBuilder<> &B, int Bytes, Value *I, Value *J) {
  ArrayType *HeapElemTy = ArrayType::get(B.getInt8Ty(), Bytes);
  Value *Heap = B.CreateAlloca(HeapElemTy);
  B.CreateStore(B.getInt8(1),
                B.CreateGEP(HeapElemTy, Heap, {B.getInt32(0), I}));
  B.CreateStore(B.getInt8(2),
                B.CreateGEP(HeapElemTy, Heap, {B.getInt32(0), J}));
}
