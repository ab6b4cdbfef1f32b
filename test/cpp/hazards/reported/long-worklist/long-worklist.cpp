#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Saver {
  SmallVector<Value *, 8> Work;
  void add8(IRBuilder<> &B, Value *Raw) { Work.push_back(B.CreateBitCast(Raw, B.getIntNTy(8)->getPointerTo())); }
  void add16(IRBuilder<> &B, Value *Raw) { Work.push_back(B.CreateBitCast(Raw, B.getIntNTy(16)->getPointerTo())); }
  void add24(IRBuilder<> &B, Value *Raw) { Work.push_back(B.CreateBitCast(Raw, B.getIntNTy(24)->getPointerTo())); }
  void add32(IRBuilder<> &B, Value *Raw) { Work.push_back(B.CreateBitCast(Raw, B.getIntNTy(32)->getPointerTo())); }
  void add40(IRBuilder<> &B, Value *Raw) { Work.push_back(B.CreateBitCast(Raw, B.getIntNTy(40)->getPointerTo())); }
  void add48(IRBuilder<> &B, Value *Raw) { Work.push_back(B.CreateBitCast(Raw, B.getIntNTy(48)->getPointerTo())); }
  void add56(IRBuilder<> &B, Value *Raw) { Work.push_back(B.CreateBitCast(Raw, B.getIntNTy(56)->getPointerTo())); }
  void add64(IRBuilder<> &B, Value *Raw) { Work.push_back(B.CreateBitCast(Raw, B.getIntNTy(64)->getPointerTo())); }
  void add72(IRBuilder<> &B, Value *Raw) { Work.push_back(B.CreateBitCast(Raw, B.getIntNTy(72)->getPointerTo())); }
  void add80(IRBuilder<> &B, Value *Raw) { Work.push_back(B.CreateBitCast(Raw, B.getIntNTy(80)->getPointerTo())); }
  void add88(IRBuilder<> &B, Value *Raw) { Work.push_back(B.CreateBitCast(Raw, B.getIntNTy(88)->getPointerTo())); }
  void add96(IRBuilder<> &B, Value *Raw) { Work.push_back(B.CreateBitCast(Raw, B.getIntNTy(96)->getPointerTo())); }
  void addReal(IRBuilder<> &B, Value *Raw) { Work.push_back(B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo())); }
  Value *next(IRBuilder<> &B) { return B.CreateLoad(Work.pop_back_val()); }
};
void build(Module &M, IRBuilder<> &B) {
  Saver S;
  S.addReal(B, B.CreateAlloca(B.getInt8Ty()));
  S.next(B);
}
