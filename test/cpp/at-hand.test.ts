import { describe, expect, test } from "vitest";
import { inC, inFile, migrateText } from "./support.js";

const migrated = (text) => migrateText(text).text;

describe("a member that caches a type", () => {
  const project = ({ more = "", made = "c->types.bytes" } = {}) =>
    inC(`typedef struct { LLVMTypeRef i8; LLVMTypeRef bytes; } Types;
typedef struct { LLVMContextRef context; LLVMBuilderRef builder; Types types; } Compiler;
typedef struct { LLVMValueRef base; } Frame;
#define I8 c->types.i8
void init(Types *t, LLVMContextRef context) {
  t->i8 = LLVMInt8TypeInContext(context);
  t->bytes = LLVMPointerType(t->i8, 0);
}
void enter(Compiler *c, Frame *f, LLVMValueRef n) { f->base = LLVMBuildIntToPtr(c->builder, n, ${made}, ""); }
${more}
void use(Compiler *c, Frame *f) { LLVMBuildLoad(c->builder, f->base, ""); }
`);
  const REBUILT = "LLVMBuildLoad2(c->builder, LLVMInt8TypeInContext(c->context), f->base";

  test("is named, by its macro", () => {
    expect(migrated(project())).toContain("LLVMBuildLoad2(c->builder, I8, f->base");
  });

  test("is not named if it may get another type", () => {
    const more = "void widen(Compiler *c) { c->types.i8 = LLVMInt16TypeInContext(c->context); }";
    expect(migrated(project({ more }))).not.toContain("I8, f->base");
  });

  test("is not named if it may be cleared", () => {
    expect(migrated(project({ more: "void reset(Compiler *c) { c->types.i8 = NULL; }" }))).toContain(REBUILT);
  });

  test("is not named if nothing shows that it is set", () => {
    expect(migrated(project({ made: "LLVMPointerType(LLVMInt8TypeInContext(c->context), 0)" }))).toContain(REBUILT);
  });
});

describe("a member that is set in steps", () => {
  const project = (between) =>
    inC(`typedef struct { LLVMValueRef table; } Frame;
void use(LLVMBuilderRef b, Frame *f) { LLVMBuildLoad(b, f->table, ""); }
int enter(LLVMBuilderRef b, Frame *f, LLVMValueRef n, int early) {
  f->table = LLVMBuildIntToPtr(b, n, LLVMPointerType(LLVMInt8Type(), 0), "");
  ${between}
  f->table = LLVMBuildIntToPtr(b, n, LLVMPointerType(LLVMInt32Type(), 0), "");
  return 1;
}
`);

  test.each(["", "if (!f->table) return 0;", "if (f->table == NULL) return 0;"])(
    "has its last type past %j",
    (text) => {
      expect(migrated(project(text))).toContain("LLVMBuildLoad2(b, LLVMInt32Type");
    },
  );

  test.each(["if (early) return 0;", "if (f->table) return 0;", "use(b, f);", "f = f + 1;"])(
    "may have either past %j",
    (text) => {
      expect(migrated(project(text))).not.toContain("LLVMBuildLoad2(b, LLVMInt32Type");
    },
  );
});

describe("a member beside a pointer type that is sometimes to a scalar", () => {
  const project = (use) =>
    inC(`typedef struct { LLVMTypeRef body; LLVMTypeRef pointer; } Class;
void declare(Class *k, LLVMContextRef c, int isBare) {
  if (isBare) {
    k->body = LLVMPointerType(LLVMInt8TypeInContext(c), 0);
    k->pointer = LLVMPointerType(LLVMInt8TypeInContext(c), 0);
  } else {
    k->body = LLVMStructCreateNamed(c, "k");
    k->pointer = LLVMPointerType(k->body, 0);
  }
}
void use(LLVMBuilderRef b, Class *k, LLVMValueRef n) {
  LLVMValueRef p = LLVMBuildIntToPtr(b, n, k->pointer, "");
  ${use};
}
`);

  test("serves a field's address", () => {
    const text = migrated(project('LLVMBuildStructGEP(b, p, 1, "")'));
    expect(text).toContain('LLVMBuildStructGEP2(b, k->body, p, 1, "")');
    expect(text).toContain("{ LLVMTypeRef body; LLVMTypeRef pointer; }");
  });

  test("does not serve a load", () => {
    expect(migrated(project('LLVMBuildLoad(b, p, "")'))).not.toContain("LLVMBuildLoad2(b, k->body,");
  });
});

describe("a global context", () => {
  const project = (more, body = "return PointerType::getUnqual(T);") =>
    inFile(`extern LLVMContext theContext;\n${more}\nType *f(Type *T) {\n  ${body}\n}\n`);

  test("is used where the file has no other", () => {
    expect(migrated(project(""))).toContain("getUnqual(theContext)");
  });

  test.each(["void g() { LLVMContext Own; use(Own); }", "extern LLVMContext jitContext;"])(
    "is not beside %s",
    (more) => {
      expect(migrated(project(more))).toContain("getUnqual(T->getContext())");
    },
  );

  test("is not used where a list would be filled for nothing", () => {
    const body = `std::vector<Type *> Args;
  Args.push_back(T);
  Type *F = FunctionType::get(T, Args, false);
  return PointerType::getUnqual(F);`;
    expect(migrated(project("", body))).toContain("getUnqual(F->getContext())");
  });
});

describe("a member that points to a builder", () => {
  const project = (body, more = "") =>
    inFile(`struct Gen {
  IRBuilder<> *B;
  Type *Byte;
  Type *Given;
  Gen(Type *T) : B(nullptr), Byte(nullptr), Given(T) {}
  void init(LLVMContext &C) { B = new IRBuilder<>(C); Byte = B->getInt8Ty(); }
  ${more}
  void emit(LLVMContext *C, bool c) { ${body} }
};
`);

  test.each(["B->CreateRetVoid(); use(Given->getPointerTo());", "use(Byte->getPointerTo());"])(
    "is set in %s",
    (body) => {
      expect(migrated(project(body))).toContain("use(B->getPtrTy())");
    },
  );

  test.each([
    ["use(Given->getPointerTo());", ""],
    ["if (c) B->CreateRetVoid(); use(Given->getPointerTo());", ""],
    ["use(Given->getPointerTo()); init(*C); B->CreateRetVoid();", ""],
    ["use(Byte->getPointerTo());", "void end() { B = nullptr; }"],
  ])("may be null in %s %s", (body, more) => {
    expect(migrated(project(body, more))).not.toContain("B->getPtrTy()");
  });
});

describe("the context that a member was made with", () => {
  const project = (more) =>
    inFile(`struct Pass {
  LLVMContext *One, *Other;
  Type *Word;
  ${more}
  void run(Module &M) { LLVMContext &C = M.getContext(); Word = Type::getInt64Ty(C); log(this); use(Word->getPointerTo()); }
  void log(Pass *) { set(); }
};
`);

  test("is used", () => {
    expect(migrated(project("void set() { flush(); }"))).toContain("getUnqual(C)");
  });

  test("is not used if there is another", () => {
    expect(migrated(project("void set() { Word = Type::getInt64Ty(*Other); }"))).toContain("Word->getContext()");
  });
});

describe("a member that is set together with a pointer type", () => {
  const project = ({ between = "", more = "", from = "Words", emit = "" } = {}) =>
    inFile(`struct Pass {
  Type *Word = nullptr, *Words = nullptr;
  void init(LLVMContext &C, bool c) {
    Words = Type::getInt32PtrTy(C);
    ${between}
    Word = Type::getInt32Ty(C);
  }
  ${more}
  void emit(IRBuilder<> &B, Value *N, Pass *Other) { ${emit} B.CreateLoad(B.CreateIntToPtr(N, ${from})); }
};
`);

  test("is named", () => {
    expect(migrated(project())).toContain("B.CreateLoad(Word, ");
  });

  test.each([
    ["may be left unset", { between: "if (c) return;" }],
    ["is set after a call that may lead to the site", { between: "start();" }],
    ["may get another type", { more: "void widen(LLVMContext &C) { Word = Type::getInt64Ty(C); }" }],
    ["may be cleared", { more: "void end() { Word = nullptr; }" }],
    ["is of another object than the pointer type", { from: "Other->Words" }],
  ])("is not named if it %s", (_, parts) => {
    expect(migrated(project(parts))).toContain("B.CreateLoad(B.getInt32Ty(), ");
  });
});

describe("a parameter that points to a module", () => {
  const project = (before) =>
    inFile(`static Type *element(Module *M, PointerType *PT, bool c) {
  ${before}
  return PT->getPointerElementType();
}
Type *f(Module &M) { return element(&M, Type::getInt8PtrTy(M.getContext()), false); }
`);

  test("gives the context once it has been followed", () => {
    expect(migrated(project("use(M->getName());"))).toContain("return Type::getInt8Ty(M->getContext());");
  });

  test.each(["", "if (c) use(M->getName());", "use(M->getName()); release(M);", "use(M->getName()); M = find();"])(
    "does not after %j",
    (before) => {
      expect(migrated(project(before))).not.toContain("M->getContext()");
    },
  );
});

test("a pointee that is given a local is not asked for its context", () => {
  const text = inFile(
    "void f(IRBuilder<> &B, Value *N) {\n  B.CreateLoad(B.CreateIntToPtr(N, StructType::create(B.getContext())->getPointerTo()));\n}\n",
  );
  expect(migrated(text)).toContain("B.CreateIntToPtr(N, B.getPtrTy())");
});

describe("a local that holds the type", () => {
  const project = (between) =>
    inC(`void f(LLVMBuilderRef b, LLVMModuleRef m, LLVMTypeRef other) {
  LLVMValueRef fn = LLVMGetNamedFunction(m, "f");
  LLVMTypeRef sig = LLVMGlobalGetValueType(fn);
  prepare(sig);
  ${between}
  LLVMBuildCall(b, fn, 0, 0, "");
}
`);

  test("is named", () => {
    expect(migrated(project(""))).toContain("LLVMBuildCall2(b, sig, fn");
  });

  test.each(["sig = other;", 'fn = LLVMGetNamedFunction(m, "g");', "change(&sig);", "again: prepare(sig);"])(
    "is not named after %s",
    (between) => {
      expect(migrated(project(between))).toContain("LLVMBuildCall2(b, LLVMGlobalGetValueType(fn), fn");
    },
  );

  test.each([
    ["", true],
    ["void g(AllocaInst *A, Type *T) { A->setAllocatedType(T); }", false],
  ])("outlasts an unknown call in a checkout with %j: %s", (more, isNamed) => {
    const text = inFile(`void f(IRBuilder<> &B, AllocaInst *A) {
  Type *Held = A->getAllocatedType();
  B.CreateAlloca(Held);
  prepare();
  B.CreateLoad(A);
}
${more}`);
    expect(migrated(text).includes("CreateLoad(Held, A)")).toBe(isNamed);
  });
});
