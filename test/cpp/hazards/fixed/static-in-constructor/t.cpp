// A constructor writes a static member, which is no part of its own object.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Target {
  static Type *Word;
  explicit Target(Type *T) { Word = T; }
};
Type *Target::Word;

void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty());
  Target Host(B.getInt64Ty());
  Value *P = B.CreateBitCast(Raw, Target::Word->getPointerTo());
  Target Device(B.getInt32Ty());
  B.CreateLoad(P);
}
