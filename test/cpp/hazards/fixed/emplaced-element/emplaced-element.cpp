#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/ADT/DenseMap.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  DenseMap<unsigned, Value *> Views;
  Views[0] = B.CreateAlloca(B.getInt8Ty());
  Value *Base = Views[0];
  for (unsigned I = 1; I < 100; ++I)
    Views.try_emplace(I, B.CreateBitCast(Views[0], B.getDoubleTy()->getPointerTo()));
  for (auto &Entry : Views)
    B.CreateStore(UndefValue::get(Entry.second == Base && Entry.first == 0 ? B.getInt8Ty() : B.getDoubleTy()), Entry.second);
}
