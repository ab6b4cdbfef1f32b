// Two bases have the name; the write says which.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct In { Value *Addr; };
struct Out { Value *Addr; };
struct Both : In, Out {};
static void read(IRBuilder<> &B, Out &O) { B.CreateLoad(O.Addr); }
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Out O;
  O.Addr = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  Both X;
  X.Out::Addr = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  read(B, O);
  read(B, X);
}
