// The iterator is dead at the load.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <map>
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  std::map<int, Type *> Pending = {{1, B.getInt16Ty()}};
  auto It = Pending.find(1);
  Value *P = B.CreateAlloca(It->second);
  Pending.erase(It);
  B.CreateLoad(B.getInt16Ty(), P);
}
