// The load that knows the type is erased under another name.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void reload(Instruction *I) {
  if (auto *LI = dyn_cast<LoadInst>(I)) {
    Value *Ptr = LI->getPointerOperand();
    IRBuilder<> B(I->getParent());
    I->eraseFromParent();
    B.CreateLoad(Ptr); // expect: manual
  }
}
void build(Module &M, IRBuilder<> &B) { reload(B.CreateLoad(B.getInt16Ty(), B.CreateAlloca(B.getInt16Ty()))); }
