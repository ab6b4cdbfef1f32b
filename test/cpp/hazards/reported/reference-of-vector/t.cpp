// A member type of a standard container is the project's class.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <vector>
using namespace llvm;

struct Var { Value *Addr; };
static void read(IRBuilder<> &B, Var &V) { B.CreateLoad(V.Addr); }
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  std::vector<Var> Vars(1);
  Vars[0].Addr = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  for (std::vector<Var>::reference V : Vars)
    V.Addr = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  read(B, Vars[0]);
}
