#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

FunctionCallee declareLookup(Module &M, StructType *Entry) {
  LLVMContext &Ctx = M.getContext();
  Type *Key = Type::getInt8PtrTy(Ctx);
  Type *Table = PointerType::get(Entry, /*AddressSpace=*/1);
  return M.getOrInsertFunction("lookup", Entry->getPointerTo(), Table, Key);
}

Value *noHandle(IRBuilder<> &B) {
  // Only the outermost address space survives.
  return Constant::getNullValue(B.getInt8PtrTy(3)->getPointerTo());
}

Type *pointerSizedInteger(IRBuilder<> &B, const DataLayout &DL) {
  return B.getIntPtrTy(DL); // An integer, despite its name.
}
