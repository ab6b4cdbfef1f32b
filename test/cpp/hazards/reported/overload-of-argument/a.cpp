#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;
namespace ast { struct Real {}; inline Value *slot(IRBuilder<> &B, Value *R, Real) { return B.CreateBitCast(R, B.getDoubleTy()->getPointerTo()); } }
static Value *slot(IRBuilder<> &B, Value *R, int) { return B.CreateBitCast(R, B.getInt32Ty()->getPointerTo()); }
Value *f(IRBuilder<> &B, Value *R, ast::Real K) { return B.CreateLoad(slot(B, R, K)); }
