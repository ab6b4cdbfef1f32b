// Types that come from outside the function that needs them, and pointee expressions that do work of their own.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

class Machine {
public:
  Machine(IRBuilder<> &Builder, Value *Raw) : B(Builder) {
    Word = B.getInt32Ty();
    Stack = B.CreateBitCast(Raw, Word->getPointerTo());
    Scratch = B.getInt8Ty();
  }

  void drop() { Stack = B.CreateConstGEP1_32(B.CreateBitCast(Stack, Word->getPointerTo()), 1); }
  Value *top() { return B.CreateLoad(Stack); }

  // The member that gave the slot its type has changed by the time of the load.
  Value *spill() {
    Value *Slot = B.CreateAlloca(Scratch);
    grow();
    return B.CreateLoad(Slot);
  }

private:
  void grow() { Scratch = B.getInt64Ty(); }

  IRBuilder<> &B;
  Type *Word;
  Type *Scratch;
  Value *Stack;
};

// The same member name in another class, with another type.
struct Coprocessor {
  Coprocessor(IRBuilder<> &B, Value *Raw) { Stack = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()); }
  Value *Stack;
};

static Value *viewAs(IRBuilder<> &B, Value *Raw, Type *T) { return B.CreateBitCast(Raw, T->getPointerTo()); }

static Value *secondOf(IRBuilder<> &B, Value *Shorts) { return B.CreateLoad(B.CreateConstGEP1_32(Shorts, 1)); }

static int Made = 0;

// Calling it once more or once less changes the module.
static Type *nextType(LLVMContext &C) { return IntegerType::get(C, 8 * ++Made); }

int main() {
  LLVMContext C;
  Module M("reach", C);
  IRBuilder<> B(C);
  Function *F = Function::Create(FunctionType::get(B.getVoidTy(), {B.getInt8PtrTy()}, false),
                                 Function::ExternalLinkage, "f", M);
  B.SetInsertPoint(BasicBlock::Create(C, "entry", F));
  Value *Raw = F->getArg(0);

  Machine Main(B, Raw);
  Main.drop();
  Main.top();
  Main.spill();
  Coprocessor Floats(B, Raw);
  B.CreateLoad(Floats.Stack);

  B.CreateLoad(viewAs(B, Raw, B.getFloatTy()));
  B.CreateLoad(viewAs(B, Raw, B.getInt64Ty()));
  secondOf(B, B.CreateAlloca(B.getInt16Ty(), B.getInt32(2)));
  secondOf(B, B.CreateBitCast(Raw, B.getInt16Ty()->getPointerTo()));

  Value *Once = B.CreateAlloca(nextType(C));
  B.CreateLoad(Once);
  B.CreateAlloca(nextType(C)->getPointerTo());
  B.CreateAlloca(nextType(C));

  // Indices through a struct and an array, then a pointer to a pointer.
  ArrayType *Row = ArrayType::get(B.getInt16Ty(), 4);
  StructType *Record = StructType::create({B.getInt8Ty(), Row, B.getFloatTy()->getPointerTo()}, "record");
  Value *Object = B.CreateBitCast(Raw, Record->getPointerTo());
  B.CreateLoad(B.CreateInBoundsGEP(Object, {B.getInt32(0), B.getInt32(1), B.getInt32(2)}));
  Value *Reals = B.CreateLoad(B.CreateStructGEP(Object, 2));
  B.CreateLoad(Reals);

  // A call's result, and a cast that changes the address space.
  Function *Source = Function::Create(FunctionType::get(B.getInt64Ty()->getPointerTo(3), false),
                                      Function::ExternalLinkage, "source", M);
  Value *Shared = B.CreateCall(Source);
  B.CreateLoad(Shared);
  B.CreateLoad(B.CreatePointerCast(Shared, B.getInt32Ty()->getPointerTo()));

  B.CreateRetVoid();
  outs() << M;
}
