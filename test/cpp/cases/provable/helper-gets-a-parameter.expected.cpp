// Each caller knows its type, so the helper can be given it.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

Value *readAt(IRBuilder<> &B, Type *BaseElemTy, Value *Base, unsigned N = 0);
Value *readAt(IRBuilder<> &B, Type *BaseElemTy, Value *Base, unsigned N) { return B.CreateLoad(BaseElemTy, B.CreateConstGEP1_32(BaseElemTy, Base, N)); }
Value *readSecond(IRBuilder<> &B, Value *Base) { return readAt(B, B.getFloatTy(), Base, 1); }
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt64Ty());
  readAt(B, B.getInt64Ty(), Raw);
  readAt(B, B.getInt8Ty(), Raw, 3);
  readSecond(B, Raw);
}
