// Each write of the member knows its type, so a second member can keep it.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

class Gen {
  Value *State = nullptr;
  Type *StateElemTy = nullptr;
public:
  void enter(IRBuilder<> &B, Value *Raw, Type *Layout) { StateElemTy = Layout; State = Raw; }
  void enterBare(IRBuilder<> &B, Value *Raw) { StateElemTy = B.getInt8Ty(); State = Raw; }
  Value *read(IRBuilder<> &B) { return B.CreateLoad(StateElemTy, State); }
};
void build(Module &M, IRBuilder<> &B) { Gen G; Value *Raw = B.CreateAlloca(B.getInt64Ty()); G.enter(B, Raw, B.getFloatTy()); G.read(B); G.enterBare(B, Raw); G.read(B); }
