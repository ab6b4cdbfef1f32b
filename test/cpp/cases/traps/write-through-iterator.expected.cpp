// The member is written through an iterator.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <vector>
using namespace llvm;

struct Local { Local() {} Value *Addr = nullptr; };
void widen(IRBuilder<> &B, std::vector<Local> &All) {
  for (std::vector<Local>::iterator It = All.begin(); It != All.end(); ++It)
    It->Addr = B.CreateAlloca(B.getInt64Ty());
}
void init(IRBuilder<> &B, Local &L) { L.Addr = B.CreateAlloca(B.getInt32Ty()); }
Value *read(IRBuilder<> &B, Local &L) { return B.CreateLoad(cast<AllocaInst>(L.Addr)->getAllocatedType(), L.Addr); }
void build(Module &M, IRBuilder<> &B) { std::vector<Local> All(1); init(B, All[0]); widen(B, All); read(B, All[0]); }
