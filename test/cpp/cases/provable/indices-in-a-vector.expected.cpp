// LLVM can walk the indices, whatever they are.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <vector>
using namespace llvm;

Value *field(IRBuilder<> &B, AllocaInst *Object, unsigned N) {
  std::vector<Value *> Idx;
  Idx.push_back(B.getInt32(0));
  Idx.push_back(B.getInt32(N));
  Value *P = B.CreateInBoundsGEP(Object->getAllocatedType(), Object, Idx);
  return B.CreateLoad(GetElementPtrInst::getIndexedType(Object->getAllocatedType(), Idx), P);
}
void build(Module &M, IRBuilder<> &B) { AllocaInst *A = B.CreateAlloca(StructType::get(B.getInt8Ty(), B.getDoubleTy())); field(B, A, 0); field(B, A, 1); }
