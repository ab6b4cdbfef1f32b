// The other argument, which may be evaluated first, replaces the member.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Gen {
  Type *T;
  int widen(IRBuilder<> &B) { T = B.getDoubleTy(); return 0; }
  void use(Value *, int) {}
  void run(IRBuilder<> &B, Value *Raw) {
    Value *P = B.CreateBitCast(Raw, T->getPointerTo());
    use(B.CreateLoad(P), widen(B));
  }
};
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Gen G;
  G.T = B.getInt32Ty();
  G.run(B, Raw);
}
