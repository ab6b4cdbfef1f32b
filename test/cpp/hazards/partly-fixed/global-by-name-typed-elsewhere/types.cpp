#include "llvm/IR/Type.h"
using namespace llvm;
Type *cursorType(LLVMContext &C) { return Type::getFloatPtrTy(C); }
