#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Machine {
  Value *Regs[4];
  void run(IRBuilder<> &B, Value *Raw) {
    Value **Window = Regs;
    Window[0] = B.CreateBitCast(Raw, B.getInt16Ty()->getPointerTo());
    Regs[0] = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
    B.CreateLoad(Window[0]);
  }
};
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Machine VM;
  VM.run(B, Raw);
}
