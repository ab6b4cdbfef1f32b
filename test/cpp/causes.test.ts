import { expect, test } from "vitest";
import { inC, inFile, migrateText } from "./support.js";

const NODES = `struct Node {
  virtual Value *address() = 0;
  virtual Value *value() = 0;
};
`;

test("calls of a virtual method have its declaration as their one cause", () => {
  const { manual } = migrateText(
    inFile(`${NODES}struct Var : Node {
  Value *address() override { return B.CreateAlloca(B.getInt8Ty()); }
  IRBuilder<> &B;
};
struct Deref : Node {
  Value *address() override { return ConstantFP::get(C, APFloat(1.0)); }
  LLVMContext &C;
};
static Value *read(IRBuilder<> &B, Value *P) { return B.CreateLoad(P); }
Value *f(IRBuilder<> &B, Node *N) { return B.CreateLoad(N->address()); }
Value *g(IRBuilder<> &B, Node *N) { return read(B, N->address()); }
`),
  );
  const cause = /`Node::address` returns a pointer .* overrides .*\(line 4\)/;
  expect(manual.map(({ message }) => message)).toEqual([expect.stringMatching(cause), expect.stringMatching(cause)]);
});

test("advice names the release that a function needs", () => {
  const text = inC("LLVMValueRef f(LLVMValueRef p, LLVMValueRef *i) { return LLVMConstGEP(p, i, 2); }\n");
  const advice = (minLlvm) => migrateText(text, { minLlvm }).findings[0].message;
  expect(advice(13)).toMatch(/^From LLVM 14, call LLVMConstGEP2/);
  expect(advice(14)).toMatch(/^Call LLVMConstGEP2/);
});

test("a member with many writers is the cause, and not what one of them is given", () => {
  const writers = ["B.getInt8Ty()", "B.getInt16Ty()", "B.getInt32Ty()", "B.getInt64Ty()"]
    .map((type, index) => `  void set${index}() { Last = B.CreateAlloca(${type}); }\n`)
    .join("");
  const { manual } = migrateText(
    inFile(`struct Emitter {
  Value *Last;
  IRBuilder<> &B;
${writers}  void real() { Last = ConstantFP::get(B.getContext(), APFloat(1.0)); }
  Value *read() { return B.CreateLoad(Last); }
};
`),
  );
  expect(manual.map(({ message }) => message)).toEqual([expect.stringMatching(/behind `Last`.*\(line 4\)/)]);
});

test("a cast that stays quotes only the part that may have a side effect", () => {
  const { notes } = migrateText(
    inFile(`Type *make();
Value *f(IRBuilder<> &B) {
  return B.CreateBitCast(B.CreateAlloca(B.getInt8Ty()), PointerType::getUnqual(make()));
}
`),
    { assumeSameAddressSpace: true },
  );
  expect(notes.map(({ message }) => message)).toContainEqual(expect.stringContaining("stays: `make()` may have"));
});

test("a gap that is several calls deep is blamed on the first function", () => {
  const { manual } = migrateText(
    inFile(`static Value *real(IRBuilder<> &B) { return ConstantFP::get(B.getContext(), APFloat(1.0)); }
static Value *emit(IRBuilder<> &B, bool c) { return c ? real(B) : B.CreateAlloca(B.getInt8Ty()); }
static Value *read(IRBuilder<> &B, Value *P) { return B.CreateLoad(P); }
Value *f(IRBuilder<> &B, bool c) { return read(B, emit(B, c)); }
`),
  );
  expect(manual.map(({ message }) => message)).toEqual([expect.stringMatching(/`emit` returns .*\(line 4\)/)]);
});
