// An operator on the builder sets the global.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Value *Top;
struct Push { Value *V; };
static void operator<<(IRBuilder<> &, Push P) { Top = P.V; }
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Push Wide{B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo())};
  Top = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  B << Wide;
  B.CreateLoad(Top);
}
