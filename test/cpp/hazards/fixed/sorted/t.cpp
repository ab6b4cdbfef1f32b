// Sorting puts another field under the reference.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <algorithm>
#include <vector>
using namespace llvm;

struct Field {
  Type *Ty;
  unsigned Size;
};
static void pack(IRBuilder<> &B, Value *Raw, std::vector<Field> &Fields) {
  const Field &Tag = Fields.front();
  Value *P = B.CreateBitCast(Raw, Tag.Ty->getPointerTo());
  std::sort(Fields.begin(), Fields.end(), [](const Field &L, const Field &R) { return L.Size > R.Size; });
  B.CreateLoad(P);
}
void build(Module &M, IRBuilder<> &B) {
  std::vector<Field> Fields = {{B.getInt16Ty(), 2}, {B.getDoubleTy(), 8}};
  pack(B, B.CreateAlloca(B.getInt8Ty()), Fields);
}
