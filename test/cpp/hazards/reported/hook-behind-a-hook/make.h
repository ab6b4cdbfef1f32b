#include "llvm/IR/IRBuilder.h"
using namespace llvm;
Value *make(IRBuilder<> &B, Value *Bits);
