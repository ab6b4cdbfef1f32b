// A public member of a private base is out of reach.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct TypeCache {
  Type *Word;
};
class Emitter : TypeCache {
public:
  void init(Module &M) { Word = M.getDataLayout().getIntPtrType(M.getContext()); }
  Value *asWord(IRBuilder<> &B, Value *Raw) { return B.CreateBitCast(Raw, Word->getPointerTo()); }
};
static void fetch(IRBuilder<> &B, Emitter *E, Value *Raw) { B.CreateLoad(E->asWord(B, Raw)); }
void build(Module &M, IRBuilder<> &B) {
  Emitter E;
  E.init(M);
  fetch(B, &E, B.CreateAlloca(B.getInt8Ty()));
}
