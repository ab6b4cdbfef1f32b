// A struct gets its body at once only on one path, and else through its name.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static StructType *declare(IRBuilder<> &B, StringRef Name, bool IsEnum) {
  StructType *S = StructType::create(B.getContext(), Name);
  if (IsEnum)
    S->setBody({B.getInt32Ty()});
  return S;
}
static void define(IRBuilder<> &B, StringRef Name, ArrayRef<Type *> Fields) {
  StructType::getTypeByName(B.getContext(), Name)->setBody(Fields);
}
void build(Module &M, IRBuilder<> &B) {
  StructType *Point = declare(B, "Point", false);
  define(B, "Point", {B.getDoubleTy(), B.getDoubleTy()});
  Value *Slot = B.CreateAlloca(Point);
  B.CreateLoad(B.CreateStructGEP(Slot, 0));
}
