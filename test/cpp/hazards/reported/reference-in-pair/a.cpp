#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;
#include <functional>
#include <tuple>
#include "llvm/IR/PatternMatch.h"
using namespace PatternMatch;
Value *f(IRBuilder<> &B, Value *Raw, std::function<void(Value *&)> Adjust) {
  Value *P = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  Adjust(P);
  return B.CreateLoad(P);
}
Value *g(IRBuilder<> &B, Value *Raw, Value *X) {
  Value *P = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  match(X, m_PtrToInt(m_Value(P)));
  return B.CreateLoad(P);
}
Value *h(IRBuilder<> &B, Value *Raw, Value *X) {
  Value *P = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  std::pair<Value *&, int> R(P, 1);
  R.first = X;
  return B.CreateLoad(P);
}
