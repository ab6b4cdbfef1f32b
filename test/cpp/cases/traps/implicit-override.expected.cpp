// The method is virtual without the keyword.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Node { virtual Value *addr(IRBuilder<> &B) = 0; virtual ~Node() {} };
struct IntNode : Node { Value *addr(IRBuilder<> &B) { return B.CreateAlloca(B.getInt32Ty()); } };
struct LongNode : IntNode { Value *addr(IRBuilder<> &B) { return B.CreateAlloca(B.getInt64Ty()); } };
Value *read(IRBuilder<> &B, IntNode *N) { Value *Ptr = N->addr(B); return B.CreateLoad(cast<AllocaInst>(Ptr)->getAllocatedType(), Ptr); }
void build(Module &M, IRBuilder<> &B) { LongNode L; read(B, &L); }
