#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;
#include <memory>
struct Node { Type *Ty; };
Value *f(IRBuilder<> &B, Value *Raw, Node *In) {
  Node *N = In;
  Value *P;
  { std::unique_ptr<Node> Own(In); P = B.CreateBitCast(Raw, N->Ty->getPointerTo()); }
  return B.CreateLoad(P);
}
