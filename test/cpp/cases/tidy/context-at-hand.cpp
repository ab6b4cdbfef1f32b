// A context in reach beats a call that is kept only for its context.
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <map>
using namespace llvm;

struct Types {
  LLVMContext &Ctx;
  std::map<std::string, Type *> Known;
  Type *lookup(std::string Name) { return Known.count(Name) ? Known.at(Name) : nullptr; }
  Type *arrayParam(std::string Name) { return PointerType::get(lookup(Name), 0); }
};
Type *handle(Module &M) { return M.getTypeByName("handle")->getPointerTo(); }
