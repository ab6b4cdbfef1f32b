// Two nested classes with the same last qualifier.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

namespace a { struct Gen { struct Var { Value *Addr; }; }; }
namespace b { struct Gen { struct Var { Value *Addr; }; }; }
namespace b { static void read(IRBuilder<> &B, Gen::Var &V) { B.CreateLoad(V.Addr); }
static void init(IRBuilder<> &B, Gen::Var &V, Value *Raw) { V.Addr = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo()); } }
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  b::Gen::Var V;
  b::init(B, V, Raw);
  V.Addr = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  b::read(B, V);
}
