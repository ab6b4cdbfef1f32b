// A pass manager runs the project's pass, which sets the global.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"
#include "llvm/IR/PassInstrumentation.h"
using namespace llvm;

static Value *Counter, *Wide;
struct Widen : PassInfoMixin<Widen> {
  PreservedAnalyses run(Module &, ModuleAnalysisManager &) {
    Counter = Wide;
    return PreservedAnalyses::all();
  }
};
static void finish(IRBuilder<> &B, Module &M, Value *Raw, llvm::ModulePassManager &Passes, ModuleAnalysisManager &AM) {
  Counter = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  Passes.run(M, AM);
  B.CreateLoad(Counter);
}
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Wide = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  ModuleAnalysisManager AM;
  AM.registerPass([] { return PassInstrumentationAnalysis(); });
  ModulePassManager Passes;
  Passes.addPass(Widen());
  finish(B, M, Raw, Passes, AM);
}
