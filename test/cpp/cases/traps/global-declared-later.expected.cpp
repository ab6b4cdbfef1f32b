// The variable that holds the type is declared below the load.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

static Value *read(IRBuilder<> &B, Type *PElemTy, Value *P) { return B.CreateLoad(PElemTy, P); }
static StructType *ObjTy;
void setup(IRBuilder<> &B) { ObjTy = StructType::create(B.getContext(), {B.getInt32Ty(), B.getInt8Ty()}, "obj"); }
void use(IRBuilder<> &B, Value *Raw) { read(B, ObjTy, Raw); }
void build(Module &M, IRBuilder<> &B) { setup(B); use(B, B.CreateAlloca(B.getInt64Ty())); }
