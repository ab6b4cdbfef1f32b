#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <sstream>
using namespace llvm;

static void decode(IRBuilder<> &B, std::istream &Code, Value *Raw) {
  Value *P = B.CreateBitCast(Raw, B.getIntNTy(Code.get())->getPointerTo());
  B.CreateLoad(P);
  B.CreateLoad(P);
}
void build(Module &M, IRBuilder<> &B) {
  std::istringstream Code(" @");
  decode(B, Code, B.CreateAlloca(B.getInt8Ty()));
}
