// A using-directive in a namespace picks the class.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

namespace ast { struct Var { Value *Addr; }; }
namespace ir { struct Var { Value *Addr; }; }
namespace one { using namespace ast; }
namespace two { using namespace ir;
static void widen(IRBuilder<> &B, Var &V, Value *Raw) { V.Addr = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()); } }
static void read(IRBuilder<> &B, ir::Var &V) { B.CreateLoad(V.Addr); }
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  ir::Var V;
  V.Addr = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  two::widen(B, V, Raw);
  read(B, V);
}
