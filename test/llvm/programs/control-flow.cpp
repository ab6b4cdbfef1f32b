// Each function holds a type that looks right and is not: the nearest one, the first one, or one that has since changed.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

Value *reassigned(IRBuilder<> &B, Value *Raw) {
  Value *P = B.CreateBitCast(Raw, B.getInt16Ty()->getPointerTo());
  P = B.CreateConstGEP1_32(P, 3);
  P = B.CreateBitCast(P, B.getDoubleTy()->getPointerTo());
  return B.CreateLoad(P);
}

Value *typeReassigned(IRBuilder<> &B) {
  Type *T = B.getInt16Ty();
  Value *Narrow = B.CreateAlloca(T);
  T = B.getInt64Ty();
  Value *Wide = B.CreateAlloca(T);
  Value *Low = B.CreateZExt(B.CreateLoad(Narrow), T);
  return B.CreateAdd(Low, B.CreateLoad(Wide));
}

Value *branchesAgree(IRBuilder<> &B, Value *Raw, Type *T, bool OnStack) {
  Value *P = Raw;
  if (OnStack)
    P = B.CreateAlloca(T);
  else
    P = B.CreateBitCast(Raw, T->getPointerTo());
  return B.CreateLoad(P);
}

Value *branchesDisagree(IRBuilder<> &B, bool Wide) {
  Value *P = B.CreateAlloca(B.getInt8Ty());
  if (Wide)
    P = B.CreateAlloca(B.getInt64Ty());
  return B.CreateLoad(P);
}

Value *leavesEarly(IRBuilder<> &B, Value *Raw, bool Real) {
  Value *P = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  if (Real) {
    P = B.CreateBitCast(Raw, B.getFloatTy()->getPointerTo());
    return B.CreateLoad(P);
  }
  return B.CreateLoad(P);
}

void previousIteration(IRBuilder<> &B, ArrayRef<Type *> Types) {
  Value *Previous = nullptr;
  for (Type *T : Types) {
    if (Previous)
      B.CreateLoad(Previous);
    Previous = B.CreateAlloca(T);
  }
}

Value *walks(IRBuilder<> &B, Value *Raw, int Steps) {
  Value *P = B.CreateBitCast(Raw, B.getInt16Ty()->getPointerTo());
  for (int Step = 0; Step < Steps; ++Step)
    P = B.CreateConstGEP1_32(P, 1);
  return B.CreateLoad(P);
}

Value *fallsThrough(IRBuilder<> &B, int Kind) {
  Value *P = B.CreateAlloca(B.getInt8Ty());
  switch (Kind) {
  case 0:
    P = B.CreateAlloca(B.getFloatTy());
    [[fallthrough]];
  case 1:
    return B.CreateLoad(P);
  default:
    P = B.CreateAlloca(B.getInt16Ty());
    return B.CreateLoad(P);
  }
}

Value *jumpsOver(IRBuilder<> &B, bool Skip) {
  Value *P = B.CreateAlloca(B.getInt8Ty());
  if (Skip)
    goto done;
  P = B.CreateAlloca(B.getInt32Ty());
done:
  return B.CreateLoad(P);
}

Value *changedByLambda(IRBuilder<> &B) {
  Type *T = B.getInt16Ty();
  auto Widen = [&] { T = B.getInt64Ty(); };
  Value *P = B.CreateAlloca(T);
  Widen();
  return B.CreateZExt(B.CreateLoad(P), T);
}

Value *notCaptured(IRBuilder<> &B, Type *T) {
  Value *P = B.CreateAlloca(T);
  auto Read = [&B, P] { return B.CreateLoad(P); };
  return Read();
}

void widen(Type **T) { *T = Type::getInt64Ty((*T)->getContext()); }

Value *addressEscapes(IRBuilder<> &B, Type *T) {
  Value *P = B.CreateAlloca(T);
  widen(&T);
  return B.CreateZExt(B.CreateLoad(P), T);
}

Value *shadowed(IRBuilder<> &B, Type *T) {
  Value *P = B.CreateAlloca(T);
  {
    Type *T = B.getInt64Ty();
    return B.CreateZExt(B.CreateLoad(P), T);
  }
}

int main() {
  LLVMContext C;
  Module M("flow", C);
  IRBuilder<> B(C);
  Function *F = Function::Create(FunctionType::get(B.getVoidTy(), {B.getInt8PtrTy()}, false),
                                 Function::ExternalLinkage, "f", M);
  B.SetInsertPoint(BasicBlock::Create(C, "entry", F));
  Value *Raw = F->getArg(0);

  reassigned(B, Raw);
  typeReassigned(B);
  for (bool Flag : {false, true}) {
    branchesAgree(B, Raw, B.getHalfTy(), Flag);
    branchesDisagree(B, Flag);
    leavesEarly(B, Raw, Flag);
    jumpsOver(B, Flag);
  }
  previousIteration(B, {B.getInt8Ty(), B.getFloatTy(), B.getInt64Ty()});
  walks(B, Raw, 2);
  for (int Kind : {0, 1, 2})
    fallsThrough(B, Kind);
  changedByLambda(B);
  notCaptured(B, B.getDoubleTy());
  addressEscapes(B, B.getInt8Ty());
  shadowed(B, B.getInt16Ty());

  B.CreateRetVoid();
  outs() << M;
}
