// A list gives a base's member another number than its default.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Base { unsigned Field = 0; };
struct Derived : Base {};
void build(Module &M, IRBuilder<> &B) {
  Value *Node = B.CreateAlloca(StructType::get(B.getInt32Ty(), B.getDoubleTy()));
  Derived D{{1}};
  B.CreateLoad(B.CreateStructGEP(Node, D.Field));
}
