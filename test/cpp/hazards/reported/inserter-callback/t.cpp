// The builder's inserter runs a lambda for each new instruction.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Value *Wide = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  Value *P = nullptr;
  IRBuilder<ConstantFolder, IRBuilderCallbackInserter> Watched(
      M.getContext(), ConstantFolder(), IRBuilderCallbackInserter([&](Instruction *) { P = Wide; }));
  Watched.SetInsertPoint(B.GetInsertBlock());
  P = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  Watched.CreateAlloca(B.getInt16Ty());
  B.CreateLoad(P);
}
