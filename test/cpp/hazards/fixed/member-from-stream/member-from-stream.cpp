#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <sstream>
using namespace llvm;

struct Reader {
  unsigned Bits;
  void copy(IRBuilder<> &B, std::istream &In, Value *Raw) {
    In >> Bits;
    Value *From = B.CreateBitCast(Raw, B.getIntNTy(Bits)->getPointerTo());
    In >> Bits;
    B.CreateZExt(B.CreateLoad(From), B.getIntNTy(Bits));
  }
};
void build(Module &M, IRBuilder<> &B) {
  std::istringstream In("16 64");
  Reader R;
  R.copy(B, In, B.CreateAlloca(B.getInt8Ty()));
}
