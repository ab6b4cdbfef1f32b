// A lambda outlives the object whose method made it.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <functional>
#include <memory>
using namespace llvm;

struct Emitter {
  IRBuilder<> B;
  Emitter(LLVMContext &C) : B(C) {}
  std::function<Type *(Type *)> lowering() {
    return [=](Type *T) -> Type * { return T->getPointerTo(); };
  }
};
void build(Module &M, IRBuilder<> &B) {
  auto Lower = std::make_unique<Emitter>(M.getContext())->lowering();
  B.CreateAlloca(Lower(B.getInt16Ty()));
}
