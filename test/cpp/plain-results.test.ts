import { describe, expect, test } from "vitest";
import { typeNameFor } from "../../src/cpp/spell/names.js";
import { changes, inC, inFile, inFunction, migrateText } from "./support.js";

const lines = (...all) => all.join("\n  ");
const inCFunction = (body) =>
  inC(`typedef struct { LLVMValueRef base; } Frame;
LLVMValueRef f(LLVMBuilderRef b, Frame *s, LLVMTypeRef t, LLVMValueRef p, LLVMValueRef *out) {\n  ${body}\n}\n`);
const cast = (value) => `LLVMBuildBitCast(b, ${value}, LLVMPointerType(t, 0), "")`;

/** Each row is a title, a text, and a piece of what it becomes. */
function yields(wrap, rows) {
  test.each(rows)("%s", (_, text, piece) => expect(migrateText(wrap(text)).text).toContain(piece));
}

test.each([
  ["ptr", "elem_type"],
  ["ptr_type", "elem_type"],
  ["msg_ptr", "msg_type"],
  ["msg_ptr_type", "msg_type"],
  ["msg_ty", "msg_elem_ty"],
  ["elem_type", "elem_pointee_type"],
  ["empty", "empty_type"],
  ["intptr", "intptr_type"],
])("the pointee of %s is %s", (name, wanted) => expect(typeNameFor(name, "c", true)).toBe(wanted));

describe("a parameter that replaces another", () => {
  const passing = (name) =>
    inC(`static LLVMValueRef get(LLVMBuilderRef b, LLVMValueRef p, LLVMTypeRef ${name}) {
  return LLVMBuildLoad(b, LLVMBuildBitCast(b, p, ${name}, ""), "");
}
void f(LLVMBuilderRef b, LLVMValueRef p, LLVMTypeRef t, LLVMTypeRef u) {
  LLVMTypeRef x = LLVMPointerType(t, 0), y = LLVMPointerType(u, 0);
  get(b, p, x);
  get(b, p, y);
}\n`);
  yields(passing, [
    ["takes over its name", "msg_type", 'LLVMBuildLoad2(b, msg_type, p, "")'],
    ["does not take a name that says pointer", "ptr_type", 'LLVMBuildLoad2(b, elem_type, p, "")'],
  ]);
});

describe("a helper's argument names the type", () => {
  const through = (methods) =>
    inFile(`struct Sized { Sized(Type *); };
struct Emitter : IRBuilder<> {
  void early(std::function<void()> F);
  ${methods}
};
Value *f(Emitter &E, StructType *Pair) {
  AllocaInst *Slot = E.slot(Pair, 1);
  return E.CreateLoad(Slot);
}\n`);
  const [NAMED, ASKED] = ["CreateLoad(Pair, Slot)", "CreateLoad(Slot->getAllocatedType(), Slot)"];
  const late = (inside, after = "") =>
    `AllocaInst *slot(Type *T, int n) { AllocaInst *A; early([&] { ${inside} A = CreateAlloca(T); }); ${after} return A; }`;
  const BY_SIZE = "AllocaInst *slot(const Sized &S, int n) { return CreateAlloca(getInt8Ty()); }";
  const byType = (parameters) => `AllocaInst *slot(${parameters}) { return CreateAlloca(T); }`;
  yields(through, [
    ["through a lambda", late(""), NAMED],
    ["not if the lambda changes it", late("T = widen(T);"), ASKED],
    ["not if the helper changes it", late("", "T = widen(T); flush();"), ASKED],
    ["past an overload that would have to convert it", lines(BY_SIZE, byType("Type *T, int n")), NAMED],
    ["not if the other arguments may decide", lines(BY_SIZE, byType("Type *T, StringRef n")), ASKED],
    ["not if it is of another class", lines(BY_SIZE, byType("ArrayType *T, int n")), ASKED],
    ["not if the overload may be missing", `${BY_SIZE}\n#ifdef X\n${byType("Type *T, int n")}\n#endif`, ASKED],
  ]);
});

describe("a local that may be null", () => {
  const choosing = (other) =>
    inFile(`AllocaInst *slot(IRBuilder<> &B) { return B.CreateAlloca(next()); }
Value *f(IRBuilder<> &B, bool c) {
  Value *S = c ? ${other} : slot(B);
  return B.CreateLoad(S);
}\n`);
  yields(choosing, [
    ["is declared with its class", "nullptr", "AllocaInst *S = c ? nullptr : slot(B);"],
    ["is not where the other arm is a plain value", "(Value *)slot(B)", "Value *S = c ?"],
  ]);
});

describe("a pointee that has to go", () => {
  const asking = (between) =>
    inFile(
      `Type *f(Type *P, Type *Q) {\n  Type *E = P->getPointerElementType();${between}\n  return PointerType::get(E, 1);\n}\n`,
    );
  yields(asking, [
    ["leaves the context to its pointer", "", "PointerType::get(P->getContext(), 1)"],
    ["gives it if that has changed", " P = Q;", "PointerType::get(E->getContext(), 1)"],
  ]);
});

describe("a copy that was a cast", () => {
  const MAKE = 'LLVMValueRef v = LLVMBuildAlloca(b, t, "");';
  const LOAD = (from) => `LLVMBuildLoad2(b, t, ${from}, "")`;
  changes(inCFunction, [
    ["is returned at once", lines(MAKE, `return ${cast("v")};`), 'return LLVMBuildAlloca(b, t, "");'],
    [
      "is not returned past a comment",
      lines(MAKE, "// Why.", `return ${cast("v")};`),
      lines(MAKE, "// Why.", "return v;"),
    ],
    [
      "is declared where it gets a value of its own",
      lines(`LLVMValueRef q = ${cast("p")};`, "use(q);", "q = next();", "return q;"),
      lines("use(p);", "LLVMValueRef q = next();", "return q;"),
    ],
    [
      "keeps a declaration that a branch needs",
      lines(`LLVMValueRef q = ${cast("p")};`, "use(q);", "if (s) q = next();", "return q;"),
      lines("LLVMValueRef q = p;", "use(q);", "if (s) q = next();", "return q;"),
    ],
    [
      "is not stored only to be overwritten",
      lines(`s->base = ${cast("p")};`, `s->base = ${LOAD("s->base")};`, "return 0;"),
      lines(`s->base = ${LOAD("p")};`, "return 0;"),
    ],
    [
      "is stored where other code may see it",
      lines(`s->base = ${cast("p")};`, "s->base = wrap(s, s->base);", "return 0;"),
      lines("s->base = p;", "s->base = wrap(s, s->base);", "return 0;"),
    ],
    [
      "gives way to a member whose result is stored through a pointer",
      lines("LLVMValueRef q;", `q = ${cast("s->base")};`, `*out = ${LOAD("q")};`, "return 0;"),
      lines(`*out = ${LOAD("s->base")};`, "return 0;"),
    ],
    [
      "stays for a read after the member has changed",
      lines("LLVMValueRef q;", `q = ${cast("s->base")};`, `s->base = ${LOAD("q")};`, `return ${LOAD("q")};`),
      lines("LLVMValueRef q;", "q = s->base;", `s->base = ${LOAD("q")};`, `return ${LOAD("q")};`),
    ],
  ]);
  yields(inFunction, [
    [
      "keeps its class in a return",
      "auto F = [&] { Value *V = B.CreateAlloca(T); return B.CreateBitCast(V, U->getPointerTo()); };",
      "return V;",
    ],
  ]);
});

describe("a pointer type that is checked after something else", () => {
  const checked = (test, ...rest) => lines("LLVMTypeRef u;", `if (${test})`, "  return 0;", ...rest);
  const MADE = "!(u = LLVMPointerType(t, 0))";
  const CAST = 'return LLVMBuildBitCast(b, p, u, "");';
  changes(inCFunction, [
    ["goes with its cast", checked(`!p || ${MADE}`, CAST), lines("if (!p)", "  return 0;", "return p;")],
    [
      "stays for another use",
      checked(`!p || ${MADE}`, "use(u);", CAST),
      checked(`!p || ${MADE}`, "use(u);", "return p;"),
    ],
  ]);
});
