// An object reads a local through a const reference.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

class Chunks {
  IRBuilder<> &B;
  const unsigned &Left;

public:
  Chunks(IRBuilder<> &B, const unsigned &Left) : B(B), Left(Left) {}
  Type *next() const { return Left >= 8 ? B.getInt64Ty() : B.getInt32Ty(); }
};
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(12));
  unsigned Left = 12;
  Chunks Plan(B, Left);
  Value *P = B.CreateBitCast(Raw, Plan.next()->getPointerTo());
  Left -= 8;
  B.CreateLoad(P);
}
