// Builds a module with operands of every kind. `expect:` gives the types that a line's site sees.
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"
#include <cstdlib>
using namespace llvm;

#if LLVM_VERSION_MAJOR < 14
#define LOAD(T, P) B.CreateLoad(P)
#else
#define LOAD(T, P) B.CreateLoad(T, P)
#endif

struct Layout {
  static const unsigned Second = 1;
  unsigned First : 1;
};

struct Client {
  int CreateCall(const char *, int Id) { return Id; }
};

static Type *nested(int Depth, Type *T) { return Depth ? nested(Depth - 1, T)->getPointerTo() : T; }

// Each operand is evaluated while the other may be waiting at the same site.
static Value *chase(IRBuilder<> &B, Value *P, int Depth, Type *T) {
  if (Depth == 2) return P;
  return B.CreateLoad(nested(Depth, T), chase(B, P, Depth + 1, T)); // expect: double | ptr
}

int main() {
  LLVMContext C;
  Module M("m", C);
  IRBuilder<> B(C);
  Type *I32 = B.getInt32Ty(), *I64 = B.getInt64Ty();
  // On the newer release the name is taken, so that the struct gets a suffix.
  if (LLVM_VERSION_MAJOR > 13) StructType::create(C, "Pair");
  StructType *Pair = StructType::create({I32, I64->getPointerTo()}, "Pair");
  FunctionType *Signature = FunctionType::get(B.getVoidTy(), false);
  Function *F = Function::Create(Signature, Function::ExternalLinkage, "f", M);
  B.SetInsertPoint(BasicBlock::Create(C, "entry", F));
  AllocaInst *Slot = B.CreateAlloca(Pair);
  WeakTrackingVH Word = B.CreateAlloca(I32);
  AssertingVH<Value> Long = B.CreateAlloca(I64);
  Value *Indices[] = {B.getInt32(0), B.getInt32(1)};
  Layout Fields = {0};
  (void)Fields;

#if LLVM_VERSION_MAJOR < 14
  B.CreateStructGEP(Slot, Layout::Second); // expect: %Pair { i32, ptr }
  B.CreateStructGEP(Slot, Fields.First, "first"); // expect: %Pair { i32, ptr }
  B.CreatePtrDiff(Long, Long); // expect: i64
#else
  B.CreateStructGEP(Pair, Slot, Layout::Second);
  B.CreateStructGEP(Pair, Slot, Fields.First, "first");
  B.CreatePtrDiff(I64, Long, Long);
#endif
  B.CreateInBoundsGEP( // expect: %Pair { i32, ptr }
#if LLVM_VERSION_MAJOR >= 14
      Pair,
#endif
      Slot, Indices);
  Type *Unnamed = StructType::create({I32, I64});
  B.CreateLoad(Unnamed, B.CreateAlloca(Unnamed)); // expect: { i32, i64 }
  LoadInst *First = LOAD(I32, Word);
  Type *Guess = getenv("WRONG") ? I64 : I32;
  B.CreateLoad(Guess, First->getOperandUse(0)); // expect: i32
  chase(B, B.CreateAlloca(nested(1, B.getDoubleTy())), 0, B.getDoubleTy());
  B.Insert(new LoadInst(I64, Long, "", false, Align(8))); // expect: i64
  Value *Spread = B.CreateVectorSplat(2, Word);
  B.CreateMaskedGather(FixedVectorType::get(I32, 2), Spread, Align(4)); // expect: i32
  B.CreateCall(F); // expect: void ()
  B.CreateCall({Signature, F}, {}); // expect: void ()
  B.CreateCall(M.getOrInsertFunction("g", I64)); // expect: i64 ()
  B.CreateCall(InlineAsm::get(Signature, "nop", "", true)); // expect: void ()
#include "fragment.inc"
  M.print(outs(), nullptr);
  const char *Method = "ping";
  outs() << Client().CreateCall(Method, __LINE__) << "\n";
}
