import { describe, expect, test } from "vitest";
import { changes, inC, inFunction, leaves, migrateText } from "./support.js";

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
