// The result is a variable of the language; converting it gives its payload's address.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static IRBuilder<> *Builder;
struct Boxed {
  Value *Box;
  Boxed(Value *V) : Box(V) {}
  operator Value *() const { return Builder->CreateBitCast(Box, Builder->getDoubleTy()->getPointerTo()); }
};
static Boxed box(IRBuilder<> &B, Value *Raw) { return B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo()); }
void build(Module &M, IRBuilder<> &B) {
  Builder = &B;
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Value *P = box(B, Raw);
  B.CreateLoad(P);
}
