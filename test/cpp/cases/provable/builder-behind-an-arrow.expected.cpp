// The project's own operator-> gives the builder.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct BuilderHandle { IRBuilder<> *Impl; IRBuilder<> *operator->() { return Impl; } };
struct State { BuilderHandle Ir; };
Value *read(State &S, AllocaInst *A) { return S.Ir->CreateLoad(A->getAllocatedType(), A); }
void build(Module &M, IRBuilder<> &B) { State S{{&B}}; read(S, B.CreateAlloca(B.getInt8Ty())); }
