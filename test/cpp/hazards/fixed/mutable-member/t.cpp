#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

class Gen {
  mutable Value *Cache = nullptr;
public:
  void asInt(IRBuilder<> &B, Value *Raw) const { Cache = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo()); }
  void asDouble(IRBuilder<> &B, Value *Raw) const { Cache = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()); }
  Value *read(IRBuilder<> &B) const { return B.CreateLoad(Cache); }
};
