// emplace_back binds a reference member to the local.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <vector>
using namespace llvm;

struct Fixup {
  Value *&Target;
  Fixup(Value *&T) : Target(T) {}
};
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Value *P = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  std::vector<Fixup> Fixups;
  Fixups.emplace_back(P);
  for (Fixup &F : Fixups)
    F.Target = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  B.CreateLoad(P);
}
