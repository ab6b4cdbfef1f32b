// The test around the query says which accessor applies.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

Type *slotType(Value *V) {
  if (isa<AllocaInst>(V))
    return cast<AllocaInst>(V)->getAllocatedType();
  if (!isa<GlobalVariable>(V))
    return nullptr;
  return cast<GlobalVariable>(V)->getValueType();
}
void build(Module &M, IRBuilder<> &B) {
  Value *All[] = {B.CreateAlloca(B.getInt8Ty()), new GlobalVariable(M, B.getFloatTy(), false, GlobalValue::ExternalLinkage, nullptr), B.getInt8(0)};
  for (Value *V : All)
    if (Type *T = slotType(V))
      B.CreateAlloca(T);
}
