// With opaque pointers the first field of a global is the global, and no GEP.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

Value *field(IRBuilder<> &B, Type *T, Value *Object, unsigned N) { return B.CreateStructGEP(T, Object, N); }
Value *read(IRBuilder<> &B, Type *T, Value *Object, unsigned N) { return B.CreateLoad(T->getStructElementType(N), field(B, T, Object, N)); }
void build(Module &M, IRBuilder<> &B) {
  StructType *Pair = StructType::get(B.getInt16Ty(), B.getDoubleTy());
  auto *G = new GlobalVariable(M, Pair, false, GlobalValue::ExternalLinkage, nullptr, "g");
  read(B, Pair, G, 0);
  read(B, Pair, G, 1);
}
