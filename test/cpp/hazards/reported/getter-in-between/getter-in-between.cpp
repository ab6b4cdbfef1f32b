#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

class Cursor {
  Type *Ty = nullptr;
  Value *Ptr = nullptr;
  Value *current() const { return Ptr; }

public:
  void retarget(IRBuilder<> &B, Value *Raw, Type *T) {
    Ty = T;
    if (Value *Old = current())
      B.CreateLoad(Old);
    Ptr = B.CreateBitCast(Raw, Ty->getPointerTo());
  }
};
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty());
  Cursor C;
  C.retarget(B, Raw, B.getInt16Ty());
  C.retarget(B, Raw, B.getDoubleTy());
}
