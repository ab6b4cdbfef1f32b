// A library's method takes the pointer by reference.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <atomic>
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  std::atomic<Value *> Shared(B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()));
  Value *P = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  Shared.compare_exchange_strong(P, nullptr);
  B.CreateLoad(P);
}
