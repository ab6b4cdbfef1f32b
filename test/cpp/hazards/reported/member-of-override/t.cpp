// The override names a member that the base does not have.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Node {
  virtual Value *address(IRBuilder<> &B, Value *Frame) = 0;
};
struct Variable : Node {
  Type *Ty;
  Value *address(IRBuilder<> &B, Value *Frame) override { return B.CreateBitCast(Frame, Ty->getPointerTo()); }
};
static Value *rvalue(IRBuilder<> &B, Node *N, Value *Frame) { return B.CreateLoad(N->address(B, Frame)); }
void build(Module &M, IRBuilder<> &B) {
  Variable X, Y;
  X.Ty = B.getDoubleTy();
  Y.Ty = B.getInt32Ty();
  Value *Frame = B.CreateAlloca(B.getInt8Ty());
  rvalue(B, &X, Frame);
  rvalue(B, &Y, Frame);
}
