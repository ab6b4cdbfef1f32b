// An element of a table of pointers is replaced between a write through it and a read.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Var {
  Value *Addr = nullptr;
};
static void dropTop(IRBuilder<> &B, Value *Raw, Var **Stack) {
  Stack[0]->Addr = B.CreateBitCast(Raw, B.getInt16Ty()->getPointerTo());
  Stack[0] = Stack[1];
  B.CreateLoad(Stack[0]->Addr);
}
void build(Module &M, IRBuilder<> &B) {
  Var Top, Next;
  Var *Stack[] = {&Top, &Next};
  Next.Addr = B.CreateAlloca(B.getDoubleTy());
  dropTop(B, B.CreateAlloca(B.getInt8Ty()), Stack);
}
