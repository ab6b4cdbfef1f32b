// A stray semicolon hides no member.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Counter {
  GlobalVariable *Hits;
  void init(Module &M);
  void count(IRBuilder<> &B);
};
void Counter::init(Module &M) {
  Hits = M.getGlobalVariable("hits");
};
// Counts.
void Counter::count(IRBuilder<> &B) {
  B.CreateLoad(Hits->getValueType(), Hits);
};
void build(Module &M, IRBuilder<> &B) { M.getOrInsertGlobal("hits", B.getInt16Ty()); Counter C; C.init(M); C.count(B); }
