// A base class from LLVM does not give the method more callers.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"
using namespace llvm;

namespace {
struct Emitter : PassInfoMixin<Emitter> {
  Value *byte(IRBuilder<> &B, Value *Table, Value *I);
  void emit(IRBuilder<> &B, Module &M, Value *I) {
    byte(B, new GlobalVariable(M, ArrayType::get(B.getInt8Ty(), 16), false, GlobalValue::ExternalLinkage, nullptr), I);
  }
};
} // namespace
Value *Emitter::byte(IRBuilder<> &B, Value *Table, Value *I) { return B.CreateLoad(B.getInt8Ty(), B.CreateGEP(cast<GlobalVariable>(Table)->getValueType(), Table, {B.getInt32(0), I})); }
void build(Module &M, IRBuilder<> &B) { Emitter().emit(B, M, B.CreateLoad(B.getInt32Ty(), B.CreateAlloca(B.getInt32Ty()))); }
