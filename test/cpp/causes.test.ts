import { expect, test } from "vitest";
import { inC, inClang, inFile, migrateText } from "./support.js";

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

test.each([
  ["F->getArg(0)", "Value *P = F->getArg(0);"],
  ["F->arg_begin()", "auto It = F->arg_begin();\n  ++It;\n  Value *P = &*It;"],
])("an argument from %s is named as one", (getter, made) => {
  const { manual } = migrateText(
    inFile(`Value *f(IRBuilder<> &B, Function *F) {\n  ${made}\n  return B.CreateLoad(P);\n}\n`),
  );
  expect(manual[0].message).toContain(`\`${getter}\` is an argument of a function in the IR`);
});

test("a value that is no pointer is not called opaque, and an opaque pointer is", () => {
  const cause = (value) =>
    migrateText(
      inFile(`Value *f(IRBuilder<> &B, LLVMContext &C, Value *I, APInt N, bool c) {
  Value *P = B.CreateAlloca(B.getInt8Ty());
  if (c) P = ${value};
  return B.CreateLoad(P);
}
`),
    ).manual[0].message;
  expect(cause("ConstantInt::get(C, N)")).toContain("`P`, and it may also hold `ConstantInt::get(C, N)`");
  expect(cause("B.CreateIntToPtr(I, PointerType::getUnqual(C))")).toContain("is already opaque");
});

test("a variable that is not followed is named", () => {
  const { manual } = migrateText(
    inFile(
      "Value *f(IRBuilder<> &B, Type *T) {\n  Value *P = B.CreateAlloca(T);\n  fill(&P);\n  return B.CreateLoad(P);\n}\n",
    ),
  );
  expect(manual[0].message).toMatch(/`P` is not followed past .*, which may write it \(line 5\)/);
});

test("in Clang, a value that an expression gives points to its source type", () => {
  const { manual } = migrateText(inClang("llvm::Value *P = EmitScalarExpr(E);\nBuilder.CreateGEP(P, V);"));
  expect(manual[0].cause.remedy).toContain("ConvertTypeForMem");
});
