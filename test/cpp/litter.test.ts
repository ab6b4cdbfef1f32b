import { describe, expect, test } from "vitest";
import { changes, inC, inFile, inFunction, leaves, migrateText } from "./support.js";

const lines = (...all) => all.join("\n  ");
const inCFunction = (body) =>
  inC(`typedef struct { LLVMValueRef base; } Frame;
int f(LLVMBuilderRef b, Frame *s, LLVMValueRef p, LLVMValueRef v) {\n  ${body}\n  return 1;\n}\n`);
const cast = (value, name = '""') => `LLVMBuildBitCast(b, ${value}, LLVMPointerType(LLVMInt8Type(), 0), ${name})`;
const STORE = "LLVMBuildStore(b, v, p);";

describe("the check of a cast", () => {
  changes(inCFunction, [
    ["goes with it", lines(`if (!(p = ${cast("p")})) {`, "  return 0;", "}", STORE), STORE],
    ["goes from behind it", lines(`p = ${cast("p")};`, "if (p == NULL)", "  return 0;", STORE), STORE],
    [
      "goes from behind another",
      lines(`if (!v || !(p = ${cast("p")}))`, "  return 0;", STORE),
      lines("if (!v)", "  return 0;", STORE),
    ],
    [
      "takes the check of its type along",
      lines(
        "LLVMTypeRef t;",
        "if (!(t = LLVMPointerType(LLVMInt8Type(), 0)))",
        "  return 0;",
        'p = LLVMBuildBitCast(b, p, t, "");',
        STORE,
      ),
      STORE,
    ],
    [
      "leaves the check of a type that may be null",
      lines(
        "LLVMTypeRef t;",
        "if (!(t = find()))",
        "  return 0;",
        'p = LLVMBuildBitCast(b, p, LLVMPointerType(t, 0), "");',
        STORE,
      ),
      lines("LLVMTypeRef t;", "if (!(t = find()))", "  return 0;", STORE),
    ],
    ["leaves the assignment", lines(`if (!(p = ${cast("v")}))`, "  return 0;", STORE), lines("p = v;", STORE)],
    [
      "takes its comment and one blank line along",
      `use();\n\n  /* Cast to bytes */\n  p = ${cast("p")};\n  if (!p)\n    return 0;\n\n  ${STORE}`,
      `use();\n\n  ${STORE}`,
    ],
  ]);
  leaves(inCFunction, [
    [
      "one with the only jump to a label",
      lines(`if (!(p = ${cast("v")}))`, "  goto fail;", STORE, "fail:"),
      "checked for failure",
    ],
    ["one with an else", lines(`if (!(p = ${cast("v")}))`, "  return 0;", "else", STORE), "checked for failure"],
    ["one of two tests", lines(`if (!s || !(p = ${cast("v")}))`, "  return 0;", STORE), "checked for failure"],
    [
      "one whose name is in a buffer",
      lines("char name[8];", "fill(name);", `if (!(p = ${cast("v", "name")}))`, "  return 0;"),
      "checked for failure",
    ],
  ]);
  changes(inCFunction, [
    [
      "a check of something else stays",
      lines(`p = ${cast("p")};`, "if (!v)", "  return 0;"),
      lines("if (!v)", "  return 0;"),
    ],
  ]);
});

describe("a copy that was a cast", () => {
  const used = "LLVMBuildStore(b, v, q);";
  changes(inCFunction, [
    ["of a member goes", lines(`LLVMValueRef q = ${cast("s->base")};`, used), "LLVMBuildStore(b, v, s->base);"],
    [
      "of a member that changes stays",
      lines(`LLVMValueRef q = ${cast("s->base")};`, "s->base = p;", used),
      lines("LLVMValueRef q = s->base;", "s->base = p;", used),
    ],
    ["in an assignment goes", lines("LLVMValueRef q;", `q = ${cast("p")};`, used), STORE],
    [
      "in one of two assignments stays",
      lines("LLVMValueRef q = v;", "if (s) {", "  use();", `  q = ${cast("p")};`, "}", used),
      lines("LLVMValueRef q = v;", "if (s) {", "  use();", "  q = p;", "}", used),
    ],
    [
      "in an assignment stays where its original changes",
      lines("LLVMValueRef q;", `q = ${cast("p")};`, "p = next(p);", used),
      lines("LLVMValueRef q;", "q = p;", "p = next(p);", used),
    ],
  ]);
});

describe("a local that holds an alloca", () => {
  const head = "Value *A = B.CreateAlloca(next());";
  const asked = "B.CreateLoad(cast<AllocaInst>(A)->getAllocatedType(), A);";
  const keeps = (title, other) => [title, lines(head, "B.CreateLoad(A);", other), lines(head, asked, other)];
  changes(inFunction, [
    keeps("keeps its class if it is assigned to", "A = P;\n  use(A);"),
    keeps("keeps its class where that is deduced", "auto *Copy = A;\n  Copy = P;"),
    keeps("keeps its class where it is tested", "use(isa<Constant>(A));"),
  ]);
});

describe("a new local with one write", () => {
  const project = (inside, after) =>
    inC(`typedef struct { LLVMTypeRef body; LLVMTypeRef pointer; } Class;
void declare(Class *k, LLVMContextRef c) {
  k->body = LLVMStructCreateNamed(c, "k");
  k->pointer = LLVMPointerType(k->body, 0);
}
void f(LLVMBuilderRef b, Class *k, LLVMValueRef n) {
  LLVMValueRef p = NULL;
  use();
  if (n) {
    p = LLVMBuildIntToPtr(b, n, k->pointer, "");
    k = next(k);
    ${inside}
  }
  ${after}
}
`);
  const load = 'LLVMBuildLoad(b, p, "");';

  test("is declared there", () => {
    expect(migrateText(project(load, "")).text).toContain("  if (n) {\n    LLVMTypeRef p_type = k->body;\n");
  });

  test("is declared outside a block that it outlives", () => {
    expect(migrateText(project("", load)).text).toContain("LLVMTypeRef p_type = NULL;");
  });
});

test("new braces keep `else` on its own line where the file does", () => {
  const { text } = migrateText(
    inC(`void g(int n) {\n  if (n) {\n    g(0);\n  }\n  else {\n    g(1);\n  }\n}
void f(LLVMBuilderRef b, LLVMTypeRef t, LLVMTypeRef u, int n) {
  LLVMValueRef p;
  if (n)
    p = LLVMBuildMalloc(b, t, "");
  else
    p = LLVMBuildMalloc(b, u, "");
  LLVMBuildLoad(b, p, "");
}
`),
  );
  expect(text).toContain("  }\n  else {\n    p_type = u;");
});

describe("a long type that is needed twice", () => {
  const migrated = (body) =>
    migrateText(
      inFile(`static void g(IRBuilder<> &B, Value *P, Value *Q, bool c) {\n  ${body}\n}
void f(IRBuilder<> &B) { g(B, B.CreateAlloca(next()), B.CreateAlloca(next()), true); }
`),
    ).text;
  const load = "B.CreateLoad(P);";

  test("is named before a choice whose branches all need it", () => {
    expect(migrated(`if (c) ${load} else ${load}`)).toContain(
      "PElemTy = cast<AllocaInst>(P)->getAllocatedType();\n  if (c)",
    );
  });

  test.each([
    ["a path needs neither", lines(`if (c) ${load}`, `if (!c) ${load}`)],
    ["the pointer changes", lines(load, "P = Q;", load)],
    ["the pointer changes in a loop", lines(load, `while (next()) { ${load} P = Q; }`)],
  ])("is repeated where %s", (_, body) => {
    expect(migrated(body).match(/cast<AllocaInst>/g)).toHaveLength(2);
  });
});

describe("a field's type that is first needed beside no variable", () => {
  const field = "B.CreateStructGEP(T, P, n)";
  const load = (pointer) => `B.CreateLoad(B.CreateGEP(${pointer}, I));`;

  test.each([
    ["is named after a later use's pointer", lines(`Value *Slot = ${field};`, load("Slot"), load(field)), "SlotElemTy"],
    ["is not named after an index", lines(load(field), load(field)), "fieldElemTy"],
  ])("%s", (_, body, name) => {
    expect(migrateText(inFunction(body)).text).toContain(`Type *${name} = T->getStructElementType(n);`);
  });
});

describe("a type that is named once", () => {
  test("is not taken from a local that goes in the same round", () => {
    const { text } = migrateText(
      `#include <llvm-c/Core.h>
void f(LLVMContextRef c, LLVMBuilderRef b, LLVMValueRef raw) {
  LLVMTypeRef byte = LLVMInt8TypeInContext(c);
  static LLVMValueRef cached;
  if (!cached)
    cached = LLVMBuildBitCast(b, raw, LLVMPointerType(byte, 0), "");
  LLVMBuildLoad(b, cached, "");
}
`,
      { path: "a.c" },
    );
    expect(text).toContain("LLVMBuildLoad2(b, LLVMInt8TypeInContext(c), cached,");
    expect(text).not.toContain("byte");
  });

  test("is declared in C where a function of the project's is the first to take it", () => {
    const { text } = migrateText(
      `#include <llvm-c/Core.h>
static void fetch(LLVMBuilderRef b, LLVMValueRef p) { LLVMBuildLoad(b, p, ""); }
void f(LLVMBuilderRef b, LLVMTypeRef t, LLVMValueRef p, LLVMValueRef *i, int n) {
  fetch(b, LLVMBuildGEP(b, LLVMBuildGEP(b, LLVMBuildStructGEP2(b, t, p, n, ""), i, 1, ""), i, 1, ""));
}
`,
      { path: "a.c" },
    );
    expect(text).toContain("LLVMTypeRef field_type = LLVMStructGetTypeAtIndex(t, n);");
  });
});

describe("a parameter for a pointer type", () => {
  const migrated = (linkage) =>
    migrateText(
      inC(`${linkage}void g(LLVMBuilderRef b, LLVMValueRef p, LLVMTypeRef pointer) {
  LLVMBuildLoad(b, LLVMBuildBitCast(b, p, pointer, ""), "");
}
void f(LLVMBuilderRef b, LLVMValueRef p, LLVMTypeRef t, LLVMTypeRef u) {
  LLVMTypeRef one = LLVMPointerType(t, 0);
  LLVMTypeRef other = LLVMPointerType(u, 0);
  g(b, p, one);
  g(b, p, other);
}
`),
    ).text;

  test("gives way to the one for its pointee", () => {
    expect(migrated("static ")).toContain("LLVMTypeRef u) {\n  g(b, p, t);\n  g(b, p, u);\n}");
  });

  test("stays in a function that other files may call", () => {
    expect(migrated("")).toContain("g(b, p, t, one);");
  });
});

test("no empty branch is left in a function with several configurations", () => {
  const { text } = migrateText(
    inFunction(`use(
#ifdef WIDE
  1
#else
  2
#endif
);
if (c)
  use(3);
else
  P = B.CreateBitCast(P, B.getInt8PtrTy());
B.CreateStore(I, P);`),
  );
  expect(text).toContain("else\n  P = B.CreateBitCast(P, B.getPtrTy());");
});

test("an #else goes with its only statement", () => {
  const body = (branch, rest) => inFunction(`#ifdef OLD\nuse(1);\n#else\n${branch}${rest}#endif\nB.CreateStore(I, P);`);
  const dropped = "P = B.CreateBitCast(P, B.getInt8PtrTy());\n";
  expect(migrateText(body(dropped, "")).text).toContain("use(1);\n#endif");
  expect(migrateText(body(dropped, "use(2);\n")).text).toContain("#else\nuse(2);\n#endif");
});

describe("a cast that shares its check with another call", () => {
  const checked = (message) =>
    inCFunction(lines(`if (!v || !(p = ${cast("p")}))`, `  return fail("${message}");`, STORE));

  test("stays if the message speaks of it", () => {
    const { text, notes } = migrateText(checked("bit cast failed"));
    expect(text).toBe(checked("bit cast failed"));
    expect(notes).toMatchObject([{ message: expect.stringContaining("the message of a check") }]);
  });

  test("goes if it does not", () => {
    expect(migrateText(checked("no value")).text).toContain("if (!v)\n");
  });
});

describe("a parameter for a type that only served a cast", () => {
  const project = (keyword, argument, more = "") =>
    inFile(`${keyword}void put(IRBuilder<> &B, Value *P, Type *T, Value *V) {
  B.CreateStore(V, B.CreateBitCast(P, T->getPointerTo()));
}
void f(IRBuilder<> &B, Value *P, Value *V) { put(B, P, ${argument}, V); }
${more}`);

  test("goes from a static function and its calls", () => {
    const { text } = migrateText(project("static ", "V->getType()"));
    expect(text).toContain("put(IRBuilder<> &B, Value *P, Value *V)");
    expect(text).toContain("put(B, P, V);");
  });

  test.each([
    ["other files may call the function", "", "V->getType()"],
    ["an argument has a side effect", "static ", "nextType()"],
    ["the function's address is taken", "static ", "V->getType()", "auto *hook = put;"],
    [
      "a macro makes a call",
      "static ",
      "V->getType()",
      "#define PUT put(B, P, T, P)\nvoid g(IRBuilder<> &B, Value *P, Type *T) { PUT; }",
    ],
  ])("stays if %s", (_, ...parts) => {
    expect(migrateText(project(...parts)).text).toContain("Value *P, Type *T, Value *V)");
  });
});

test("a carrier may have the name of another object's member", () => {
  const text = inC(`typedef struct { LLVMTypeRef msg_type; } Method;
void f(LLVMBuilderRef b, Method *m, LLVMValueRef n) {
  LLVMTypeRef msg_type_ptr = LLVMPointerType(m->msg_type, 0);
  LLVMValueRef msg = LLVMBuildIntToPtr(b, n, msg_type_ptr, "");
  m->msg_type = LLVMTypeOf(n);
  LLVMBuildLoad(b, msg, "");
}
`);
  expect(migrateText(text).text).toContain("LLVMTypeRef msg_type = m->msg_type;");
});
