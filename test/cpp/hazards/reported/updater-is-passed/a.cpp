// The record reaches the site through an object of LLVM's that is passed on.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"
using namespace llvm;

static void fetch(IRBuilder<> &B, llvm::SSAUpdater &Updater) { B.CreateLoad(Updater.GetValueAtEndOfBlock(B.GetInsertBlock())); }
void build(Module &M, IRBuilder<> &B) {
  Value *Half = B.CreateBitCast(B.CreateAlloca(B.getInt64Ty()), B.getInt16Ty()->getPointerTo());
  llvm::SSAUpdater Updater;
  Updater.Initialize(Half->getType(), "cursor");
  Updater.AddAvailableValue(B.GetInsertBlock(), Half);
  fetch(B, Updater);
}
