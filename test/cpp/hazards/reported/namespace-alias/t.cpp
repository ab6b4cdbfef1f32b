// One caller names the function through an alias of its namespace.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

namespace codegen {
Value *fetch(IRBuilder<> &B, Value *P) { return B.CreateLoad(P); }
}
namespace cg = codegen;
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  codegen::fetch(B, B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo()));
  cg::fetch(B, B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()));
}
