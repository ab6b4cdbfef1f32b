#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Value *Last;
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Type *Word = B.getInt64Ty();
  auto Make = [&] {
    Last = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
    return new GlobalVariable(M, Word, false, GlobalValue::ExternalLinkage, nullptr, "g");
  };
  Last = B.CreateBitCast(Raw, B.getInt16Ty()->getPointerTo());
  M.getOrInsertGlobal("g", Word, Make);
  B.CreateLoad(Last);
}
