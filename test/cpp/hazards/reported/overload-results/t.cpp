// The overloads give objects of different classes.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Local { Value *Addr; };
struct Field { Value *Addr; };
struct Gen {
  Local L;
  Field F;
  Local *operator->() { return &L; }
  Local &operator[](int) { return L; }
  Field &operator[](const char *) { return F; }
};
static void read(IRBuilder<> &B, Field &F) { B.CreateLoad(F.Addr); }
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Gen G;
  G.F.Addr = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  G["x"].Addr = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  read(B, G.F);
}
