// A template's parameter has the name of a class.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Node { Value *Addr; };
struct Local { Value *Addr; };
template <class Node> void widen(IRBuilder<> &B, Node &N, Value *Raw) { N.Addr = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()); }
static void read(IRBuilder<> &B, Local &L) { B.CreateLoad(L.Addr); }
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Local L;
  L.Addr = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  widen(B, L, Raw);
  read(B, L);
}
