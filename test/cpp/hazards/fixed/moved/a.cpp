#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;
#include <vector>
Value *f(IRBuilder<> &B, Value *Raw, std::vector<Type *> &Tys, unsigned I) {
  Value *P = B.CreateBitCast(Raw, Tys[I]->getPointerTo());
  std::vector<Type *> Old = std::move(Tys);
  return B.CreateLoad(P);
}
Value *g(IRBuilder<> &B, Value *Raw, std::vector<Type *> Tys) {
  Value *P = B.CreateBitCast(Raw, StructType::get(B.getContext(), Tys)->getPointerTo());
  std::vector<Type *> Old = std::move(Tys);
  return B.CreateLoad(P);
}
#include <memory>
struct Node { Type *Ty; };
void keep(std::unique_ptr<Node> N) {}
Value *h(IRBuilder<> &B, Value *Raw, std::unique_ptr<Node> N) {
  Value *P = B.CreateBitCast(Raw, N->Ty->getPointerTo());
  std::unique_ptr<Node> Own = std::move(N);
  return B.CreateLoad(P);
}
