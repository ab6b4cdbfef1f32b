// Every value that enters the table is an alloca.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <map>
using namespace llvm;

class Scope {
  std::map<std::string, Value *> Slots;
public:
  void bind(const std::string &Name, Value *Slot) { Slots[Name] = Slot; }
  Value *find(const std::string &Name) {
    auto It = Slots.find(Name);
    return It == Slots.end() ? nullptr : It->second;
  }
};
void declare(IRBuilder<> &B, Scope &S, const std::string &Name, Type *T) { S.bind(Name, B.CreateAlloca(T)); }
Value *read(IRBuilder<> &B, Scope &S, const std::string &Name) {
  Value *Slot = S.find(Name);
  return Slot ? B.CreateLoad(cast<AllocaInst>(Slot)->getAllocatedType(), Slot) : nullptr;
}
void build(Module &M, IRBuilder<> &B) { Scope S; declare(B, S, "a", B.getInt8Ty()); declare(B, S, "b", B.getDoubleTy()); read(B, S, "a"); read(B, S, "b"); }
