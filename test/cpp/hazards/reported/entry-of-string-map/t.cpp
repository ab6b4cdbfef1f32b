// getValue() of a StringMap's entry is its second half.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/ADT/StringMap.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  StringMap<Value *> Named;
  Named["x"] = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  Value *P = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  for (auto &Entry : Named)
    P = Entry.getValue();
  B.CreateLoad(P);
}
