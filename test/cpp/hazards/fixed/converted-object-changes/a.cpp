// An object converts to the type in its member, which changes.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Lowered {
  Type *Ty;
  bool IsSigned;
  operator Type *() const { return Ty; }
};
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt64Ty());
  Lowered Operand{B.getInt16Ty(), true};
  Value *P = B.CreateBitCast(Raw, PointerType::getUnqual(Operand));
  Operand.Ty = B.getInt32Ty();
  B.CreateSExt(B.CreateLoad(P), Operand.Ty);
}
