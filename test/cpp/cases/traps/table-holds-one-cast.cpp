// One entry of the table is no alloca.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <map>
using namespace llvm;

struct Scope {
  std::map<int, Value *> Slots;
  void declare(IRBuilder<> &B, int N, Type *T) { Slots[N] = B.CreateAlloca(T); }
  void overlay(IRBuilder<> &B, int N, int Other) { Slots.emplace(N, B.CreateBitCast(Slots.at(Other), B.getInt16Ty()->getPointerTo())); } // expect: note
  Value *read(IRBuilder<> &B, int N) { return B.CreateLoad(Slots.at(N)); } // expect: manual
};
void build(Module &M, IRBuilder<> &B) { Scope S; S.declare(B, 0, B.getInt64Ty()); S.overlay(B, 1, 0); S.read(B, 0); S.read(B, 1); }
