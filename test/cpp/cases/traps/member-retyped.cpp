// mutateType changes what the member points to.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

class Gen {
  Value *P;
public:
  void init(IRBuilder<> &B) { P = B.CreateIntToPtr(B.CreateLoad(B.CreateAlloca(B.getInt64Ty())), B.getInt8Ty()->getPointerTo()); } // expect: note
  void retype(Type *T) { P->mutateType(T); }
  Value *read(IRBuilder<> &B) { return B.CreateLoad(P); } // expect: manual
};
void build(Module &M, IRBuilder<> &B) { Gen G; G.init(B); G.retype(B.getDoubleTy()->getPointerTo()); G.read(B); } // expect: note
