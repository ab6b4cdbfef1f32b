// `::Field` is the global, not the member.
#include "llvm/IR/IRBuilder.h"
using namespace llvm;

static const unsigned Field = 1;
struct Gen {
  static const unsigned Field = 0;
  void read(IRBuilder<> &B) {
    Value *Node = B.CreateAlloca(StructType::get(B.getInt32Ty(), B.getDoubleTy()));
    B.CreateLoad(B.CreateStructGEP(Node, ::Field));
  }
};
