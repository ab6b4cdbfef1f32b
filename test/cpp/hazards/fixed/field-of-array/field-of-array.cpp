#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static AllocaInst *makeRow(IRBuilder<> &B, Value *Sample) { return B.CreateAlloca(ArrayType::get(Sample->getType(), 4)); }
static Value *third(IRBuilder<> &B, AllocaInst *Row) { return B.CreateLoad(B.CreateStructGEP(Row, 2)); }
void build(Module &M, IRBuilder<> &B) {
  third(B, makeRow(B, B.getInt16(1)));
  third(B, makeRow(B, B.getInt64(1)));
}
