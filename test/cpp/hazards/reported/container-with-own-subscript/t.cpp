// The table's own operator falls back on another value.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <map>
using namespace llvm;

static Value *Fallback;
struct Table : std::map<int, Value *> {
  Value *operator[](int K) { return count(K) ? at(K) : Fallback; }
};
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Fallback = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  Table T;
  T.emplace(1, B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo()));
  B.CreateLoad(T[2]);
}
