// The record reaches the site through an object of LLVM's.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt64Ty());
  Value *Half = B.CreateBitCast(Raw, B.getInt16Ty()->getPointerTo());
  SSAUpdater Updater;
  Updater.Initialize(Half->getType(), "cursor");
  Updater.AddAvailableValue(B.GetInsertBlock(), Half);
  B.CreateLoad(Updater.GetValueAtEndOfBlock(B.GetInsertBlock()));
}
