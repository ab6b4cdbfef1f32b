// A global without an initializer starts as 0.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static unsigned PayloadField;
void enableTags() { PayloadField = 1; }
void build(Module &M, IRBuilder<> &B) {
  Type *Cell = StructType::get(B.getContext(), {B.getInt16Ty(), B.getDoubleTy()});
  Value *Slot = B.CreateAlloca(Cell);
  B.CreateLoad(B.CreateStructGEP(Cell, Slot, PayloadField));
}
