// The getter answers differently after pop_back.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <vector>
using namespace llvm;

struct Gen {
  std::vector<Type *> Expected;
  Type *expected() { return Expected.back(); }
  void emit(IRBuilder<> &B) {
    Expected.push_back(B.getDoubleTy());
    AllocaInst *Tmp = B.CreateAlloca(expected());
    Expected.pop_back();
    B.CreateLoad(Tmp->getAllocatedType(), Tmp);
  }
};
void build(Module &M, IRBuilder<> &B) { Gen G; G.Expected.push_back(B.getInt8Ty()); G.emit(B); }
