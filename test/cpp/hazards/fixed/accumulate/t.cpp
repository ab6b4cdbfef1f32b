// A template of the standard library deduces its result from the cast.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <numeric>
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  AllocaInst *Slot = B.CreateAlloca(B.getInt64Ty());
  unsigned Offsets[] = {1, 2};
  auto Step = [&](Value *P, unsigned N) { return B.CreateConstGEP1_32(B.getInt8Ty(), P, N); };
  std::accumulate(Offsets, Offsets + 2, B.CreateBitCast(Slot, B.getInt8PtrTy()), Step);
}
