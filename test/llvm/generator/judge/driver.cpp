// Runs each program of a batch in a process of its own, and prints the instructions that it builds on one line.
#include <cstdio>
#include <sys/wait.h>
#include <unistd.h>
using namespace llvm;

#ifdef ERASED
// A half-migrated program runs with typed pointers, where `ptr` is a pointer to bfloat, which no program uses.
// A site that was left unfixed still asks its pointer, and gets the old answer only if its records are still there.
PointerType *PointerType::get(LLVMContext &C, unsigned Space) { return get(Type::getBFloatTy(C), Space); }
LLVMTypeRef LLVMPointerTypeInContext(LLVMContextRef C, unsigned Space) { return wrap(PointerType::get(*unwrap(C), Space)); }
LLVMTypeRef LLVMGetGEPSourceElementType(LLVMValueRef GEP) { return wrap(unwrap<GEPOperator>(GEP)->getSourceElementType()); }

// A load of `ptr` erases nothing by itself: the record is where its slot was made.
static Type *recorded(Type *T, Value *Slot) {
  Type *Held = Slot->getType()->getPointerElementType();
  return T->isPointerTy() && Held->isPointerTy() && T == PointerType::get(T->getContext(), Held->getPointerAddressSpace()) ? Held : T;
}
LoadInst::LoadInst(Type *T, Value *Slot, const Twine &Name, bool Volatile, Align A, Instruction *Before)
    : LoadInst(recorded(T, Slot), Slot, Name, Volatile, A, AtomicOrdering::NotAtomic, SyncScope::System, Before) {}
LLVMValueRef LLVMBuildLoad2(LLVMBuilderRef B, LLVMTypeRef T, LLVMValueRef Slot, const char *Name) {
  return wrap(unwrap(B)->CreateLoad(recorded(unwrap(T), unwrap(Slot)), unwrap(Slot), Name));
}
#endif

static void print(Type *T) {
  if (T->isPointerTy()) {
    outs() << "ptr" << T->getPointerAddressSpace();
  } else if (T->getNumContainedTypes() == 0) {
    T->print(outs());
  } else {
    if (T->isArrayTy()) outs() << T->getArrayNumElements() << "x";
    else outs() << (T->isStructTy() ? cast<StructType>(T)->isLiteral() ? "" : T->getStructName() : "fn");
    outs() << "(";
    interleave(T->subtypes(), print, [] { outs() << ","; });
    outs() << ")";
  }
}

static Type *explicitType(Instruction &I) {
  if (auto *Slot = dyn_cast<AllocaInst>(&I)) return Slot->getAllocatedType();
  if (auto *Step = dyn_cast<GetElementPtrInst>(&I)) return Step->getSourceElementType();
  if (auto *Call = dyn_cast<CallBase>(&I)) return Call->getFunctionType();
  return I.getType();
}

// Bitcasts are seen through. Constants fold differently in the two modes, so only integers are told apart.
static void print(BasicBlock &Block) {
  std::map<Value *, unsigned> Numbers;
  for (Instruction &I : Block) {
    if (isa<BitCastInst>(I)) continue;
    outs() << I.getOpcodeName() << " ";
    print(explicitType(I));
    for (Value *Operand : I.operands()) {
      while (auto *Cast = dyn_cast<BitCastInst>(Operand)) Operand = Cast->getOperand(0);
      if (Numbers.count(Operand)) outs() << " %" << Numbers[Operand];
      else if (auto *Integer = dyn_cast<ConstantInt>(Operand)) outs() << " " << Integer->getValue();
      else outs() << " _";
    }
    outs() << "; ";
    Numbers.emplace(&I, Numbers.size());
  }
}

static void run(std::function<void(Module &, IRBuilder<> &, int)> Build) {
  static LLVMContext &C = *new LLVMContext;
  if (!fork()) {
    alarm(20);
    Module M("m", C);
    auto *F = Function::Create(FunctionType::get(Type::getVoidTy(C), false), Function::ExternalLinkage, "main", M);
    IRBuilder<> B(BasicBlock::Create(C, "", F));
    for (int Knob = 0; Knob < 3; ++Knob) Build(M, B, Knob);
    print(F->getEntryBlock());
    outs().flush();
    _exit(0);
  }
  int Status;
  wait(&Status);
  outs() << (Status ? "CRASH" : "") << "\n";
  outs().flush();
}

void runCpp(void Build(Module &, IRBuilder<> &, int)) { run(Build); }

extern "C" void runC(void Build(LLVMContextRef, LLVMModuleRef, LLVMBuilderRef, int)) {
  run([&](Module &M, IRBuilder<> &B, int Knob) { Build(wrap(&M.getContext()), wrap(&M), wrap(&B), Knob); });
}
