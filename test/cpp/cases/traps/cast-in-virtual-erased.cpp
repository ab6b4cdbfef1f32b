// The record is in a virtual method.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Abi { virtual Value *adjust(IRBuilder<> &B, Value *P) { return B.CreateBitCast(P, B.getInt8PtrTy()); } };
void emit(IRBuilder<> &B, Abi &A) { B.CreateLoad(A.adjust(B, B.CreateAlloca(B.getInt32Ty()))); }
void build(Module &M, IRBuilder<> &B) { Abi A; emit(B, A); }
