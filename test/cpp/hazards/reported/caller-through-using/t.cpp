// A method is called through a base's using-declaration and a dependent name.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Base { void fetch(IRBuilder<> &B, Value *P) { B.CreateLoad(P); } };
static void fetch(IRBuilder<> &B, Value *P) { }
template <class T> struct Mixin : T {
  using T::fetch;
  void run(IRBuilder<> &B, Value *Raw) { fetch(B, B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo())); }
};
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Base().fetch(B, B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo()));
  Mixin<Base>().run(B, Raw);
}
