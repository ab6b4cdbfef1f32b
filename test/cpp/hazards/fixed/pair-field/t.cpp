// One half of a local pair is assigned between the cast and the load.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty());
  std::pair<Type *, unsigned> Piece(B.getInt64Ty(), 8);
  Value *P = B.CreateBitCast(Raw, Piece.first->getPointerTo());
  Piece.first = B.getFloatTy();
  B.CreateLoad(P);
  B.CreateAlloca(Piece.first);
}
