#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

struct Slot { Value *Ptr; int N; };
static std::vector<Slot> Slots;
void asInt(IRBuilder<> &B, Value *Raw) { Slots[0].Ptr = B.CreateBitCast(Raw, B.getInt32Ty()->getPointerTo()); }
void asDouble(IRBuilder<> &B, Value *Raw) { Slots.emplace_back(B.CreateBitCast(Raw, B.getDoubleTy()->getPointerTo()), 1); }
Value *read(IRBuilder<> &B) { return B.CreateLoad(Slots.back().Ptr); }
