#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;
#include <map>
struct Gen {
  std::map<int, int> Ids;
  Value *f(IRBuilder<> &B, Value *Raw, int K) {
    Value *P = B.CreateBitCast(Raw, ArrayType::get(B.getInt64Ty(), Ids.size())->getPointerTo());
    int Id = Ids[K];
    return B.CreateConstGEP2_32(nullptr, P, 1, Id);
  }
};
