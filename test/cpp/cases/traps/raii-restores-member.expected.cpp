// A destructor restores the member.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Fn { Fn() {} Value *Ret = nullptr; void emit(IRBuilder<> &B); };
struct Nested {
  Fn &F; Value *Saved;
  Nested(Fn &F) : F(F), Saved(F.Ret) {}
  ~Nested() { F.Ret = Saved; }
};
void Fn::emit(IRBuilder<> &B) {
  Ret = B.CreateAlloca(B.getInt32Ty());
  {
    Nested Inner(*this);
    Ret = B.CreateAlloca(B.getDoubleTy());
  }
  B.CreateLoad(cast<AllocaInst>(Ret)->getAllocatedType(), Ret);
}
void build(Module &M, IRBuilder<> &B) { Fn F; F.emit(B); }
