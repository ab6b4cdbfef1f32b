// Inside the namespace, Data is the enumerator.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static const unsigned Data = 0;
namespace list {
enum Field { Size, Data };
static void read(IRBuilder<> &B) {
  Value *Node = B.CreateAlloca(StructType::get(B.getInt32Ty(), B.getDoubleTy()));
  B.CreateLoad(B.CreateStructGEP(Node, Data));
}
}
void build(Module &M, IRBuilder<> &B) { list::read(B); }
