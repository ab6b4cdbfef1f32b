#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static unsigned countGlobals(Module &M) { return M.global_size(); }
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty());
  new GlobalVariable(M, B.getInt32Ty(), false, GlobalValue::ExternalLinkage, nullptr, "first");
  Value *Table = B.CreateBitCast(Raw, ArrayType::get(B.getInt64Ty(), countGlobals(M))->getPointerTo());
  new GlobalVariable(M, B.getInt32Ty(), false, GlobalValue::ExternalLinkage, nullptr, "second");
  B.CreateLoad(Table);
}
