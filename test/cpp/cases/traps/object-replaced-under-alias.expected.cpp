// The object is assigned as a whole under its other name.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Sig { Sig() {} Value *Ret = nullptr; };
struct Gen {
  Sig Cur;
  void emit(IRBuilder<> &B, Sig &Outer) {
    Sig &Top = Cur;
    Top.Ret = B.CreateAlloca(B.getInt8Ty());
    Cur = Outer;
    B.CreateLoad(cast<AllocaInst>(Top.Ret)->getAllocatedType(), Top.Ret);
  }
};
void build(Module &M, IRBuilder<> &B) { Gen G; Sig N; N.Ret = B.CreateAlloca(B.getDoubleTy()); G.emit(B, N); }
