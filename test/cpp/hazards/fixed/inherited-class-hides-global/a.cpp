// In a derived class, Entry is the base's.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Entry { Value *Addr; };
struct Table {
  struct Entry { Value *Addr; };
  void init(IRBuilder<> &B, Entry &E, Value *Raw) { E.Addr = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo()); }
  void read(IRBuilder<> &B, Entry &E) { B.CreateLoad(E.Addr); }
};
struct WideTable : Table {
  void widen(IRBuilder<> &B, Entry &E, Value *Raw) { E.Addr = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()); }
};
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  WideTable T;
  Table::Entry E;
  T.init(B, E, Raw);
  T.widen(B, E, Raw);
  T.read(B, E);
}
