// Popping a scope runs its destructor, which restores the member.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <memory>
#include <vector>
using namespace llvm;

struct Gen;
struct Scope {
  Gen *G;
  Value *Saved;
  Scope(Gen *G, Value *Saved) : G(G), Saved(Saved) {}
  ~Scope();
};
struct Gen {
  Value *Result = nullptr;
  std::vector<std::unique_ptr<Scope>> Scopes;
  void run(IRBuilder<> &B, Value *Raw) {
    Scopes.push_back(std::make_unique<Scope>(this, B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo())));
    Result = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
    Scopes.pop_back();
    B.CreateLoad(Result);
  }
};
Scope::~Scope() { G->Result = Saved; }
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  Gen G;
  G.run(B, Raw);
}
