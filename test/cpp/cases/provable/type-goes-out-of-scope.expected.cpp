// The type has to live as long as the pointer.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <vector>
using namespace llvm;

void emit(IRBuilder<> &B, Value *Raw, std::vector<Type *> &Pending) {
  Type *PElemTy = nullptr;
  Value *P = nullptr;
  if (!Pending.empty()) {
    Type *Next = Pending.back();
    Pending.pop_back();
    PElemTy = Next;
    P = Raw;
  }
  if (P)
    B.CreateLoad(PElemTy, P);
}
void build(Module &M, IRBuilder<> &B) { std::vector<Type *> Pending{B.getInt8Ty(), B.getFloatTy()}; for (int N = 0; N < 3; ++N) emit(B, B.CreateAlloca(B.getInt64Ty()), Pending); }
