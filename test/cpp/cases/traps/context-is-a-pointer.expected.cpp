// The context in scope is a pointer.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Node { virtual Type *lower(LLVMContext *Ctx) const = 0; };
struct Word : Node { Type *lower(LLVMContext *Ctx) const override { return Type::getInt32Ty(*Ctx); } };
Type *refTo(const Node *N, LLVMContext *Ctx) {
  Type *T = N->lower(Ctx);
  return PointerType::get(T->getContext(), 0);
}
void build(Module &M, IRBuilder<> &B) { Word W; B.CreateAlloca(refTo(&W, &M.getContext())); }
