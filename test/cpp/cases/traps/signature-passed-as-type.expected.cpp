// The parameter that holds the signature is a plain Type *.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Value *call(IRBuilder<> &B, Type *Sig, Value *Fn) {
  return B.CreateCall(cast<FunctionType>(Sig), Fn);
}
void emit(IRBuilder<> &B, FunctionType *FT, Value *Raw) { call(B, FT, Raw); }
void build(Module &M, IRBuilder<> &B) { emit(B, FunctionType::get(B.getInt32Ty(), false), B.CreateAlloca(B.getInt8Ty())); }
