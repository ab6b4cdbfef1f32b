// A name is written back as it was read.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

Value *read(IRBuilder<> &B, Value *P, Type *Größe) { return B.CreateLoad(Größe, P); }
void build(Module &M, IRBuilder<> &B) { read(B, B.CreateAlloca(B.getInt64Ty()), B.getInt8Ty()); }
