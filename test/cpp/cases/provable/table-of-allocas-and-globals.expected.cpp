// Each entry knows its own type, by one accessor or another.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <map>
using namespace llvm;

static std::map<int, Value *> Names;
static Type *getPointeeType(Value *V) {
  if (auto *Slot = dyn_cast<AllocaInst>(V))
    return Slot->getAllocatedType();
  return cast<GlobalValue>(V)->getValueType();
}

void declare(Module &M, IRBuilder<> &B, int N, Type *T, bool IsGlobal) {
  if (IsGlobal)
    Names[N] = new GlobalVariable(M, T, false, GlobalValue::ExternalLinkage, nullptr);
  else
    Names[N] = B.CreateAlloca(T);
}
Value *read(IRBuilder<> &B, int N) { Value *Ptr = Names[N]; return B.CreateLoad(getPointeeType(Ptr), Ptr); }
void build(Module &M, IRBuilder<> &B) { declare(M, B, 0, B.getInt8Ty(), true); declare(M, B, 1, B.getFloatTy(), false); read(B, 0); read(B, 1); }
