// The class of the second field is not known.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <functional>
using namespace llvm;

static void emit(IRBuilder<> &B, std::function<Type *()> Payload, bool IsBoxed) {
  StructType *Box = StructType::create(B.getContext(), "box");
  Box->setBody(B.getInt32Ty(), Payload());
  Value *P = B.CreateAlloca(B.getInt16Ty());
  if (IsBoxed)
    P = B.CreateStructGEP(Box, B.CreateAlloca(Box), 1);
  B.CreateLoad(P);
}
void build(Module &M, IRBuilder<> &B) { emit(B, [&] { return B.getDoubleTy(); }, true); }
