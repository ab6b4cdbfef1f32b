// Two callers name their types alike, and mean different variables.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

namespace host {
Type *Word;
Value *read(IRBuilder<> &B, Value *P) { return B.CreateLoad(P); }
void emit(IRBuilder<> &B, Value *Raw) { read(B, B.CreateBitCast(Raw, Word->getPointerTo())); }
}
namespace device {
Type *Word;
void emit(IRBuilder<> &B, Value *Raw) { host::read(B, B.CreateBitCast(Raw, Word->getPointerTo())); }
}
void build(Module &M, IRBuilder<> &B) {
  host::Word = B.getInt64Ty();
  device::Word = B.getInt32Ty();
  Value *Raw = B.CreateAlloca(B.getInt8Ty());
  host::emit(B, Raw);
  device::emit(B, Raw);
}
