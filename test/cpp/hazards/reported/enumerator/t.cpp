// A class's enumerator hides a global constant.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static const unsigned Bits = 64;
struct Narrow {
  enum { Bits = 16 };
  Value *read(IRBuilder<> &B, Value *Raw) { return B.CreateLoad(address(B, Raw)); }
  static Value *address(IRBuilder<> &B, Value *Raw) { return B.CreateBitCast(Raw, B.getIntNTy(Bits)->getPointerTo()); }
};
void build(Module &M, IRBuilder<> &B) { B.CreateLoad(Narrow::address(B, B.CreateAlloca(B.getInt8Ty()))); }
