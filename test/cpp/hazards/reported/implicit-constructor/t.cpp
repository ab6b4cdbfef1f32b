// An argument is converted by a constructor that sets the global.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Value *Last;
struct Operand { Operand(Value *V) { Last = V; } };
static void take(Operand) {}
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Value *Wide = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  Last = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  take(Wide);
  B.CreateLoad(Last);
}
