#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <map>
#include <string>
using namespace llvm;

class Symbols {
  std::map<std::string, Value *> Slots;

public:
  Value *&operator[](const std::string &Name) { return Slots[Name]; }
};
static Value *read(IRBuilder<> &B, Symbols &Table) { return B.CreateLoad(Table["x"]); }
void build(Module &M, IRBuilder<> &B) {
  Symbols Table;
  Table["x"] = B.CreateBitCast(B.CreateAlloca(B.getInt8Ty()), B.getDoubleTy()->getPointerTo());
  read(B, Table);
}
