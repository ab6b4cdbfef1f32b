#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Cursor {
  static Type *Last;
  Value *Ptr;
  void point(IRBuilder<> &B, Value *Raw, Type *T) {
    Last = T;
    Ptr = B.CreateBitCast(Raw, Last->getPointerTo());
  }
  Value *read(IRBuilder<> &B) { return B.CreateLoad(Ptr); }
};
Type *Cursor::Last;
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty());
  Cursor From, To;
  From.point(B, Raw, B.getInt16Ty());
  To.point(B, Raw, B.getDoubleTy());
  From.read(B);
}
