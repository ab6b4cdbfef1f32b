// LLVM calls a function that is passed with `&`.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Value *Current, *Wide;
static bool note(Use &) {
  Current = Wide;
  return false;
}
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  B.CreateStore(B.getInt8(0), Raw);
  Value *Other = B.CreateAlloca(B.getInt8Ty());
  Wide = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  Current = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  Raw->replaceUsesWithIf(Other, &note);
  B.CreateLoad(Current);
}
