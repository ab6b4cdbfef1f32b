import { describe, expect, test } from "vitest";
import { run } from "../support/migrate.js";
import { changes, inFile, inFunction, leaves, migrateText, reports } from "./support.js";

describe("typed getters", () => {
  changes(inFunction, [
    ["the builder's", "use(B.getInt8PtrTy(), B.getInt8PtrTy(\n    4));", "use(B.getPtrTy(), B.getPtrTy(4));"],
    ["Type's", "use(llvm::Type::getFloatPtrTy(ctx(), 3));", "use(llvm::PointerType::get(ctx(), 3));"],
    ["a bit width is no address space", "use(Type::getIntNPtrTy(C, 24));", "use(PointerType::getUnqual(C));"],
    ["through an object", "use(T->getInt8PtrTy(T->getContext()));", "use(PointerType::getUnqual(T->getContext()));"],
    ["in a lambda", "auto g = [&] { return B.getInt8PtrTy(); };", "auto g = [&] { return B.getPtrTy(); };"],
    ["beside a parse error", "int x = @ ) ;\nuse(B.getInt8PtrTy());", "int x = @ ) ;\nuse(B.getPtrTy());"],
    ["in a macro's block", "LLVM_DEBUG({ use(B.getInt8PtrTy()); });", "LLVM_DEBUG({ use(B.getPtrTy()); });"],
  ]);
  changes(inFile, [
    [
      "a smart pointer",
      "void f(std::unique_ptr<IRBuilder<>> &B) { use(B->getInt8PtrTy()); }",
      "void f(std::unique_ptr<IRBuilder<>> &B) { use(B->getPtrTy()); }",
    ],
    [
      "this",
      "struct S : IRBuilder<> { Type *f() { return this->getInt8PtrTy(); } };",
      "struct S : IRBuilder<> { Type *f() { return this->getPtrTy(); } };",
    ],
    [
      "an initializer list",
      "S::S(LLVMContext &C) : Bytes(Type::getInt8PtrTy(C)) {}",
      "S::S(LLVMContext &C) : Bytes(PointerType::getUnqual(C)) {}",
    ],
    ["a macro", "#define BYTES(B) \\\n  B.getInt8PtrTy()\n", "#define BYTES(B) \\\n  B.getPtrTy()\n"],
  ]);
  leaves(inFile, [
    ["another class's method", "struct Mine { int getInt8PtrTy(); };\nint f(Mine &M) { return M.getInt8PtrTy(); }"],
    ["a free function", "Type *getInt8PtrTy();\nType *f() { return getInt8PtrTy(); }"],
    ["an integer", "Type *f(IRBuilder<> &B, DataLayout &DL) { return B.getIntPtrTy(DL); }"],
    ["comments and strings", '// B.getInt8PtrTy()\nconst char *s = R"(B.getInt8PtrTy())";'],
    [
      "LLVM's own definition",
      "namespace llvm { class IRBuilderBase { Type *getInt8PtrTy() { return Type::getInt8PtrTy(Context); } }; }",
    ],
  ]);
  reports(inFunction, "manual", [
    ["a getter's address", "use(&Type::getInt8PtrTy);", "removed"],
    ["a pasted name", "#define P(N) Type::getInt##N##PtrTy(C)", "pastes"],
    ["a width with a side effect", "use(Type::getIntNPtrTy(C, next()));", "side effect"],
  ]);

  test("PointerType is qualified where only Type was imported", () => {
    const { text } = run("/p/a.cpp", "using llvm::Type;\nvoid f() { use(Type::getInt8PtrTy(C)); }");
    expect(text).toContain("use(llvm::PointerType::getUnqual(C))");
  });

  test("a fragment that shows no use of LLVM gets a note and no edit", () => {
    const { edits, notes } = run("/p/a.inc", "use(Builder.getInt8PtrTy());\n");
    expect([edits.length, notes.length]).toEqual([0, 1]);
  });
});

describe("getPointerTo and PointerType::get", () => {
  changes(inFunction, [
    ["a builder in scope", "use(T->getPointerTo(2), PointerType::get(U, n));", "use(B.getPtrTy(2), B.getPtrTy(n));"],
    ["only the outer space counts", "use(T->getPointerTo(1)->getPointerTo());", "use(B.getPtrTy());"],
    ["a side effect stays", "use(make()->getPointerTo(n));", "use(PointerType::get(make()->getContext(), n));"],
    [
      "a new struct stays",
      "use(PointerType::getUnqual(StructType::create(C)));",
      "use(PointerType::getUnqual(StructType::create(C)->getContext()));",
    ],
    [
      "a lambda without captures",
      "auto g = [](Type *E) { return E->getPointerTo(); };",
      "auto g = [](Type *E) { return PointerType::getUnqual(E->getContext()); };",
    ],
    [
      "a pointee that is asked of a pointer",
      "use(PointerType::get(T->getPointerElementType(), 3));",
      "use(B.getPtrTy(3));",
    ],
    ["a comment survives", "use(T /* element */->getPointerTo());", "use(B.getPtrTy /* element */());"],
  ]);
  changes(inFile, [
    [
      "the shortest prefix",
      "Type *f(Value *V) { return V->getType()->getPointerTo(); }",
      "Type *f(Value *V) { return PointerType::getUnqual(V->getContext()); }",
    ],
    [
      "a reference",
      "Type *f(FunctionType &F) { return PointerType::get(&F, 0); }",
      "Type *f(FunctionType &F) { return PointerType::get(F.getContext(), 0); }",
    ],
    [
      "two contexts",
      "Type *f(LLVMContext &A, LLVMContext &B, Type *T) { return PointerType::get(T, 1); }",
      "Type *f(LLVMContext &A, LLVMContext &B, Type *T) { return PointerType::get(T->getContext(), 1); }",
    ],
    [
      "a builder that may be null",
      "Type *f(IRBuilder<> *B, Type *T) { return PointerType::get(T, 1); }",
      "Type *f(IRBuilder<> *B, Type *T) { return PointerType::get(T->getContext(), 1); }",
    ],
    [
      "the context that the pointee was made in",
      "Type *f(IRBuilder<> &B, Module &M) { Type *T = Type::getInt8Ty(M.getContext()); return T->getPointerTo(); }",
      "Type *f(IRBuilder<> &B, Module &M) { return PointerType::getUnqual(M.getContext()); }",
    ],
    [
      "a context of the function's own",
      "Type *f(Type *T) { LLVMContext C; return T->getPointerTo(); }",
      "Type *f(Type *T) { LLVMContext C; return PointerType::getUnqual(T->getContext()); }",
    ],
    [
      "a static function keeps its last call",
      "static Type *e(Type *T) { return T; }\nType *f(IRBuilder<> &B, Type *T) { return e(T)->getPointerTo(); }",
      "static Type *e(Type *T) { return T; }\nType *f(IRBuilder<> &B, Type *T) { return PointerType::getUnqual(e(T)->getContext()); }",
    ],
    [
      "the same pointee",
      "Type *f(PointerType *P) { return PointerType::getWithSamePointeeType(P, 1); }",
      "Type *f(PointerType *P) { return PointerType::get(P->getContext(), 1); }",
    ],
    [
      "a macro's argument may have a side effect",
      "#define PTR(T) T->getPointerTo()\n",
      "#define PTR(T) PointerType::getUnqual(T->getContext())\n",
    ],
    [
      "a visible getter with a side effect",
      "int N; Type *getNext() { ++N; return 0; }\nType *f(IRBuilder<> &B) { return getNext()->getPointerTo(); }",
      "int N; Type *getNext() { ++N; return 0; }\nType *f(IRBuilder<> &B) { return PointerType::getUnqual(getNext()->getContext()); }",
    ],
  ]);
  leaves(inFile, [
    [
      "a context",
      "Type *f(LLVMContext &C, Module &M) { use(PointerType::get(C, 1)); return PointerType::getUnqual(M.getContext()); }",
    ],
    [
      "the project's PointerType",
      "struct PointerType { static int get(Type *, int); };\nint f(Type *T) { return PointerType::get(T, 0); }",
    ],
    [
      "another class's getPointerTo",
      "struct Node { Node *getPointerTo(); };\nvoid f(Node *N) { N->getPointerTo(); unknown()->getPointerTo(); }",
    ],
  ]);
  reports(inFunction, "note", [["an argument of unknown class", "use(PointerType::get(Thing, 0));", "not a context"]]);
});

describe("locals that an edit leaves unused", () => {
  changes(inFunction, [
    [
      "go, and so do theirs",
      "  Type *A = B.getInt8Ty();\n  Type *V = ArrayType::get(A, 2);\n  use(V->getPointerTo());",
      "  use(B.getPtrTy());",
    ],
    ["one of several", "Type *A = T, *V = U;\nuse(A->getPointerTo(), V);", "Type *V = U;\nuse(B.getPtrTy(), V);"],
    [
      "keep a side effect",
      "Type *A = ArrayType::get(make(), 2);\nuse(A->getPointerTo());",
      "make();\nuse(B.getPtrTy());",
    ],
    ["with their assignments", "Type *A;\nif (c)\n  A = T;\nuse(A->getPointerTo());", "use(B.getPtrTy());"],
    [
      "a loop's variable stays in use",
      "for (Type *E : all())\n  use(E->getPointerTo());",
      "for (Type *E : all())\n  use(PointerType::getUnqual(E->getContext()));",
    ],
    [
      "a condition's variable",
      "if (auto *E = dyn_cast<StructType>(T)) use(E->getPointerTo());",
      "if (isa<StructType>(T)) use(B.getPtrTy());",
    ],
    ["a builder", "IRBuilder<> Own(block);\nuse(Own.CreateBitCast(P, B.getPtrTy()));", "use(P);"],
    [
      "a cast that nothing reads any more",
      "Value *V = B.CreateBitCast(P, T->getPointerTo());\nuse(V->getType()->getPointerElementType());",
      "use(T);",
    ],
    ["not one that was unused before", "Type *A = T;\nuse(U->getPointerTo());", "Type *A = T;\nuse(B.getPtrTy());"],
    [
      "not one that an old release reads",
      "Type *A = T;\n#if LLVM_VERSION_MAJOR < 9\nold(A);\n#endif\nuse(A->getPointerTo());",
      "Type *A = T;\n#if LLVM_VERSION_MAJOR < 9\nold(A);\n#endif\nuse(B.getPtrTy());",
    ],
    [
      "not one that a macro reads",
      "#define SHOW() show(A)\nType *A = T;\nSHOW();\nuse(A->getPointerTo());",
      "#define SHOW() show(A)\nType *A = T;\nSHOW();\nuse(B.getPtrTy());",
    ],
  ]);
});

test("a parameter that loses its last use is pointed out", () => {
  const { notes } = migrateText(inFile("Type *f(IRBuilder<> &B, Type *T, int n) { return T->getPointerTo(); }"));
  expect(notes.map(({ message }) => message)).toEqual(["The edits leave the parameter `T` unused."]);
});

describe("comparisons", () => {
  const notesOf = (body) => migrateText(inFunction(body)).notes.map(({ rule }) => rule);
  test("are noted, also through a variable", () => {
    expect(notesOf("Type *Bytes = B.getInt8PtrTy();\nif (P->getType() == Bytes) use();")).toEqual([
      "pointer-comparison",
    ]);
  });
  test("are not noted in an assertion, or with an opaque type", () => {
    expect(notesOf("assert(T == B.getInt8PtrTy());\nuse(T == PointerType::get(B.getContext(), 0));")).toEqual([]);
  });
});
