// A stream sets an index that starts as a constant.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <sstream>
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt64Ty());
  Value *Regs[2] = {B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo()), nullptr};
  std::istringstream In("1");
  Regs[1] = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  unsigned Index = 0;
  In >> Index;
  Regs[Index] = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  B.CreateLoad(Regs[1]);
}
