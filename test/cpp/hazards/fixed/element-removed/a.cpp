#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;
#include <vector>
struct Scope { Type *Ty; };
struct G { std::vector<Scope> S; 
Value *f(IRBuilder<> &B, Value *Raw) {
  Scope &Top = S.back();
  Value *P = B.CreateBitCast(Raw, Top.Ty->getPointerTo());
  S.pop_back();
  return B.CreateLoad(P);
}
Value *g(IRBuilder<> &B, Value *Raw, Scope *N) {
  Value *P = B.CreateBitCast(Raw, N->Ty->getPointerTo());
  delete N;
  return B.CreateLoad(P);
} };
