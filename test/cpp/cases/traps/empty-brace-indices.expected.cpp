// An index list that starts empty is filled before the GEP.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <vector>
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  StructType *Pair = StructType::get(B.getInt32Ty(), B.getDoubleTy());
  Value *P = B.CreateAlloca(Pair);
  std::vector<Value *> Idx = {};
  Idx.push_back(B.getInt32(0));
  Idx.push_back(B.getInt32(1));
  Value *Field = B.CreateGEP(Pair, P, Idx);
  B.CreateLoad(GetElementPtrInst::getIndexedType(Pair, Idx), Field);
}
