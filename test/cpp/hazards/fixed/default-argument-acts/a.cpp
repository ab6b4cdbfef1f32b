// A default argument, which only the declaration has, takes the next width.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Reader {
  IRBuilder<> &B;
  static unsigned Width;
  static unsigned nextWidth() { return Width *= 2; }
  Type *field(unsigned Bits = nextWidth());
};
unsigned Reader::Width = 8;
Type *Reader::field(unsigned Bits) { return B.getIntNTy(Bits); }
void build(Module &M, IRBuilder<> &B) {
  Reader R{B};
  Value *Raw = B.CreateAlloca(B.getInt64Ty());
  Value *P = B.CreateBitCast(Raw, R.field()->getPointerTo());
  B.CreateLoad(P);
  B.CreateLoad(P);
}
