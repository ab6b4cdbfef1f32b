// A braced argument fills the struct.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Place { Value *Addr; bool Volatile; };
Value *read(IRBuilder<> &B, const Place &P) { return B.CreateLoad(cast<AllocaInst>(P.Addr)->getAllocatedType(), P.Addr); }
void build(Module &M, IRBuilder<> &B) {
  Place Counter;
  Counter.Addr = B.CreateAlloca(B.getInt32Ty());
  read(B, Counter);
  read(B, {B.CreateAlloca(B.getDoubleTy()), false});
}
