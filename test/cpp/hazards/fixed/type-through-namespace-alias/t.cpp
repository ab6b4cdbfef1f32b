// A qualified name that is not resolved is a variable, not an enumerator.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

namespace codegen { static Type *Word; }
namespace cg = codegen;
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  cg::Word = B.getInt32Ty();
  Value *P = B.CreateBitCast(Raw, cg::Word->getPointerTo());
  cg::Word = B.getDoubleTy();
  B.CreateLoad(P);
}
