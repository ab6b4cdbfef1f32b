// The 0 is a null array size; the data layout decides the address space.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

Value *local(IRBuilder<> &B, Type *T, const char *Name) {
  Value *Slot = B.CreateAlloca(T, 0, Name);
  return B.CreatePointerCast(Slot, B.getPtrTy());
}
void build(Module &M, IRBuilder<> &B) { M.setDataLayout("A5"); local(B, B.getInt8Ty(), "x"); }
