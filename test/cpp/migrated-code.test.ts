import { expect, test } from "vitest";
import { run } from "../support/migrate.js";

const HEAD = '#include "llvm/IR/IRBuilder.h"\n#include "llvm-c/Core.h"\nusing namespace llvm;\n';

test.each([
  ["a macro that declares a variable", "#define DECLARE(Name) PointerType *Name##PtrTy = nullptr;\nDECLARE(Ident)\n"],
  [
    "a null type that a call fills in",
    `bool parse(Type *&Out);
Value *f(Value *P, ArrayRef<Value *> Indices) {
  Type *Ty = nullptr;
  parse(Ty);
  return GetElementPtrInst::Create(Ty, P, Indices);
}
`,
  ],
  [
    "the element of a type whose length is asked too",
    `LLVMTypeRef copy(LLVMTypeRef T, bool IsPointer) { return IsPointer ? LLVMPointerType(T, 0) : LLVMArrayType(T, 2); }
LLVMValueRef f(LLVMTypeRef T, LLVMValueRef *Items) {
  LLVMTypeRef Ty = copy(T, false);
  unsigned Count = LLVMGetArrayLength(Ty);
  return LLVMConstArray(LLVMGetElementType(Ty), Items, Count);
}
`,
  ],
])("%s is no work for a person", (_, code) => {
  expect(run("/p/a.cpp", HEAD + code).manual).toEqual([]);
});
