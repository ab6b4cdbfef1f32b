// A lambda has its own copy of an object whose member changes.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Column { Type *Ty; unsigned Offset; };
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt64Ty());
  Column Col;
  Col.Ty = B.getInt32Ty();
  auto key = [Col, &B](Value *Row) { return B.CreateBitCast(Row, Col.Ty->getPointerTo()); };
  Col.Ty = B.getDoubleTy();
  B.CreateAlloca(Col.Ty);
  B.CreateLoad(key(Raw));
}
