// The argument's class would pick another overload than the parameter's does.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Type *inMemory(Type *T) { return T; }
static Type *inMemory(IntegerType *T) { return IntegerType::get(T->getContext(), (T->getBitWidth() + 7) / 8 * 8); }
static Value *view(IRBuilder<> &B, Value *Raw, Type *T) { return B.CreateBitCast(Raw, inMemory(T)->getPointerTo()); }
void build(Module &M, IRBuilder<> &B) {
  IntegerType *Flag = B.getInt1Ty();
  Value *Raw = B.CreateAlloca(inMemory(Flag));
  B.CreateLoad(view(B, Raw, Flag));
}
