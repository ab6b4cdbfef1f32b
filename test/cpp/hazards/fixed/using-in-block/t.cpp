// A name is in reach only in the block that opens its namespace.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

namespace abi {
static Type *Word;
}
void build(Module &M, IRBuilder<> &B) {
  abi::Word = B.getInt16Ty();
  Value *P = B.CreateAlloca(B.getInt8Ty());
  {
    using namespace abi;
    P = B.CreateBitCast(P, Word->getPointerTo());
  }
  B.CreateLoad(P);
}
