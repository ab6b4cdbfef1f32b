// The same words name another object once the builder has moved.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <map>
using namespace llvm;

struct State { Value *Top; };
static std::map<BasicBlock *, State> States;
static State &stateOf(BasicBlock *Block) { return States.at(Block); }
void build(Module &M, IRBuilder<> &B) {
  Value *Raw = B.CreateAlloca(B.getInt8Ty(), B.getInt32(64));
  BasicBlock *Next = BasicBlock::Create(M.getContext(), "", B.GetInsertBlock()->getParent());
  States[B.GetInsertBlock()].Top = nullptr;
  States[Next].Top = B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo());
  stateOf(B.GetInsertBlock()).Top = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo());
  B.SetInsertPoint(Next);
  B.CreateLoad(stateOf(B.GetInsertBlock()).Top);
}
