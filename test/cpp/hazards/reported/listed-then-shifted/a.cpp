#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <vector>
using namespace llvm;

struct Call {
  std::vector<Value *> Args;
  int Line;
};
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Call C{{B.CreateBitCast(Raw, B.getInt16Ty()->getPointerTo()), B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo())}, 1};
  C.Args.erase(C.Args.begin());
  B.CreateLoad(C.Args[0]);
}
