// A variable is brought in by a using-declaration that hides the global.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static const unsigned Slot = 0;
namespace abi { static const unsigned Slot = 1; }
namespace gen {
using abi::Slot;
static void read(IRBuilder<> &B) {
  Value *Node = B.CreateAlloca(StructType::get(B.getInt32Ty(), B.getDoubleTy()));
  B.CreateLoad(B.CreateStructGEP(Node, Slot));
}
}
void build(Module &M, IRBuilder<> &B) { gen::read(B); }
