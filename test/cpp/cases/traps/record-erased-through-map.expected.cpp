// The record reaches the site through a map.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <map>
using namespace llvm;

static void advance(IRBuilder<> &B, std::map<std::string, Value *> &Vars) {
  Value *Cur = Vars.at("cursor");
  B.CreateStore(B.CreateGEP(B.getInt16Ty(), B.CreateLoad(B.getPtrTy(), Cur), B.getInt32(1)), Cur);
}
void build(Module &M, IRBuilder<> &B) {
  Value *Cursor = B.CreateAlloca(B.getPtrTy());
  std::map<std::string, Value *> Vars{{"cursor", Cursor}};
  advance(B, Vars);
}
