#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <vector>
using namespace llvm;

struct Place {
  Type *Ty = nullptr;
  Value *Ptr = nullptr;
};
static std::vector<Place> History;
static void retype(IRBuilder<> &B, Place &P, Type *T, Value *Raw) {
  P.Ty = T;
  History.push_back(P);
  P.Ptr = B.CreateBitCast(Raw, P.Ty->getPointerTo());
}
static void read(IRBuilder<> &B, const Place &P) { B.CreateLoad(P.Ptr); }
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Place P;
  retype(B, P, B.getDoubleTy(), Raw);
  retype(B, P, B.getInt16Ty(), Raw);
  read(B, History.back());
}
