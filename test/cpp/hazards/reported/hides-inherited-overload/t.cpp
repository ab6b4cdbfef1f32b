// With a parameter more, the call fits an inherited overload better.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Base { void fetch(IRBuilder<> &B, IntegerType *, Value *) { B.CreateAlloca(B.getInt1Ty()); } };
struct Gen : Base {
  using Base::fetch;
  void fetch(IRBuilder<> &B, Value *P) { B.CreateLoad(P); }
};
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Gen G;
  G.fetch(B, B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo()));
  G.fetch(B, B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()));
}
