// A macro body holds a whole function.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

#define DEFINE_READ(Name, Bits) \
  Value *Name(IRBuilder<> &B, Value *Raw) { \
    Value *At = Raw; \
    return B.CreateLoad(B.getIntNTy(Bits), At); \
  }
DEFINE_READ(readHalf, 16)
DEFINE_READ(readWord, 32)
void build(Module &M, IRBuilder<> &B) { Value *Raw = B.CreateAlloca(B.getInt64Ty()); readHalf(B, Raw); readWord(B, Raw); }
