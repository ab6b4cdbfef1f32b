import { describe, expect, test } from "vitest";
import { migrateAll } from "../support/migrate.js";
import { changes, HEAD, inC, inFile, inFunction, migrateText } from "./support.js";

const cast = (type, value = "P") => `B.CreateBitCast(${value}, ${type}->getPointerTo())`;

/** Each row is a title, a text that stays as it is, and words of the one finding that is left for a person. */
function refuses(wrap, rows, options = {}) {
  test.each(rows)("leaves %s", (_, text, words) => {
    const result = migrateText(wrap(text), options);
    expect(result.text).toBe(wrap(text));
    expect(result.manual).toMatchObject([{ message: expect.stringContaining(words) }]);
  });
}

const textsOf = (results) => Object.fromEntries(Object.entries(results).map(([path, { text }]) => [path, text]));
const manualIn = (results) =>
  Object.values(results).flatMap(({ findings }) => findings.filter(({ status }) => status === "manual"));

describe("carry-local", () => {
  const branches = (between = "") =>
    `Value *A = ${cast("T")};\nif (c) {\n  A = ${cast("U", "Q")};\n}\n${between}B.CreateLoad(A);`;
  const carried = (name) =>
    `Type *${name} = T;\nValue *A = P;\nif (c) {\n  ${name} = U;\n  A = Q;\n}\nB.CreateLoad(${name}, A);`;
  changes(inFunction, [
    ["follows branches that disagree", branches(), carried("AElemTy")],
    ["takes a name that is free", `use(AElemTy);\n${branches()}`, `use(AElemTy);\n${carried("AElemTy2")}`],
    [
      "keeps a type whose variable changes",
      `Value *A = ${cast("T")};\nT = U;\nB.CreateLoad(A);\nuse(T);`,
      "Type *AElemTy = T;\nT = U;\nB.CreateLoad(AElemTy, P);\nuse(T);",
    ],
    [
      "evaluates a side effect once",
      `Value *A = ${cast("lower(n++)")};\nB.CreateLoad(A);`,
      "auto *AElemTy = lower(n++);\nB.CreateLoad(AElemTy, P);",
    ],
    [
      "adds nothing where the branches agree",
      branches().replace("U->", "T->"),
      "Value *A = P;\nif (c) {\n  A = Q;\n}\nB.CreateLoad(T, A);",
    ],
  ]);
  refuses(inFunction, [
    ["a pointer with an unknown write", branches("if (n) A = make();\n"), "make"],
    ["a pointer whose address is taken", branches("update(&A);\n"), "update"],
    ["a write inside a condition", branches(`while (n && (A = ${cast("U", "I")})) n--;\n`), "no statement can be put"],
  ]);
  refuses(inFunction, [["all if turned off", branches(), "carry-local is turned off"]], { ignore: ["carry-local"] });
});

describe("carry-member", () => {
  const frame = (more = "", member = "Value *Top = nullptr;") => `struct Frame {
  ${member}
  void enter(IRBuilder<> &B, Value *P, Type *T) { Top = ${cast("T")}; }
  Value *read(IRBuilder<> &B) { return B.CreateLoad(Top); }
${more}};
`;
  const carried = (more = "") => `struct Frame {
  Value *Top = nullptr;
  Type *TopElemTy = nullptr;
  void enter(IRBuilder<> &B, Value *P, Type *T) { TopElemTy = T; Top = P; }
  Value *read(IRBuilder<> &B) { return B.CreateLoad(TopElemTy, Top); }
${more}};
`;
  const reset = "  void leave() { Top = nullptr; }\n";
  changes(inFile, [
    ["adds a twin", frame(), carried()],
    ["needs no type for null", frame(reset), carried(reset)],
    [
      "sets the twin of the object that is written",
      `${frame()}void share(IRBuilder<> &B, Frame &F, Value *P, Type *U) { F.Top = ${cast("U")}; }`,
      `${carried()}void share(IRBuilder<> &B, Frame &F, Value *P, Type *U) { F.TopElemTy = U; F.Top = P; }`,
    ],
  ]);
  refuses(inFile, [
    [
      "a member with an unknown write",
      frame("  void adopt(Function *F) { Top = F->getArg(0); }\n"),
      "`F->getArg(0)` is an argument",
    ],
    ["a static member", frame("", "static Value *Top;"), "no member of an object"],
    [
      "a struct that is filled by position",
      `${frame("  int Depth;\n")}Frame first(IRBuilder<> &B) { return Frame{B.CreateAlloca(B.getInt8Ty()), 1}; }`,
      "a second member cannot be put",
    ],
  ]);
  refuses(inFile, [["all if turned off", frame(), "carry-member is turned off"]], { ignore: ["carry-member"] });

  test("in a public header, only a private member gets a twin", () => {
    const header = "/p/include/frame.h";
    const migrated = (text) => migrateAll({ [header]: HEAD + text, "/p/main.cpp": "" }, {}, [header]);
    const hidden = (text) => text.replace("struct", "class");
    expect(textsOf(migrated(hidden(frame())))).toEqual({ [header]: HEAD + hidden(carried()) });
    expect(textsOf(migrated(frame()))).toEqual({ [header]: HEAD + frame() });
    expect(manualIn(migrated(frame()))).toMatchObject([{ message: expect.stringContaining("public header") }]);
  });
});

describe("carry-parameter", () => {
  const read = "Value *read(IRBuilder<> &B, Value *P) { return B.CreateLoad(P); }\n";
  const carried = "Value *read(IRBuilder<> &B, Type *PElemTy, Value *P) { return B.CreateLoad(PElemTy, P); }\n";
  const calls = `read(B, ${cast("T")});\nread(B, ${cast("U")});`;
  const passed = "read(B, T, P);\nread(B, U, P);";
  const caller = (body) => inFunction(body).slice(HEAD.length);
  changes(inFile, [
    ["adds a parameter and its arguments", read + caller(calls), carried + caller(passed)],
    [
      "passes null for a null pointer",
      read + caller(`${calls}\nread(B, nullptr);`),
      carried + caller(`${passed}\nread(B, nullptr, nullptr);`),
    ],
    [
      "goes through a further helper",
      `${read}void outer(IRBuilder<> &B, Value *V) { read(B, V); }\n${caller(calls.replaceAll("read", "outer"))}`,
      `${carried}void outer(IRBuilder<> &B, Type *VElemTy, Value *V) { read(B, VElemTy, V); }\n${caller(passed.replaceAll("read", "outer"))}`,
    ],
    [
      "adds nothing where the callers agree",
      read + caller(calls.replace(/[TU]->/g, "B.getInt16Ty()->")),
      read.replace("(P)", "(B.getInt16Ty(), P)") + caller("read(B, P);\nread(B, P);"),
    ],
  ]);
  refuses(inFile, [
    ["a function with no caller", read, "`P` is a parameter of `read`"],
    ["a function with one unproven caller", read + caller(`${calls}\nread(B, make());`), "make"],
    ["a function whose address is taken", read + caller(`${calls}\nenlist(&read);`), "address is taken"],
    ["a virtual method", `struct Gen {\nvirtual ${read}${caller(calls)}};`, "virtual"],
    [
      "an overloaded function",
      `Value *read(IRBuilder<> &B, Type *T, Value *P);\n${read}${caller(calls)}`,
      "overloaded",
    ],
    ["a pointer with a default", read.replace("*P)", "*P = nullptr)") + caller(calls), "default argument"],
  ]);
  refuses(inFile, [["all if turned off", read + caller(calls), "carry-parameter is turned off"]], {
    ignore: ["carry-parameter"],
  });

  const project = (definition, body, declared = (text) => text) => ({
    "/p/include/read.h": `${HEAD}${declared(definition.replace(/ \{.*/, ";"))}`,
    "/p/read.cpp": `#include "read.h"\n${definition}`,
    "/p/user.cpp": `#include "read.h"\n${caller(body)}`,
  });

  test("changes the header, the definition and the callers together, and says that the header is public", () => {
    const results = migrateAll(project(read, calls));
    expect(textsOf(results)).toEqual(project(carried, passed));
    expect(results["/p/include/read.h"].findings).toMatchObject([
      { rule: "carry-parameter", message: expect.stringContaining("public header") },
    ]);
  });

  test.each(["/p/include/read.h", "/p/user.cpp"])("changes nothing if %s is not being migrated", (spared) => {
    const files = project(read, calls);
    const named = Object.keys(files).filter((path) => path !== spared);
    const results = migrateAll(files, {}, named);
    expect({ ...files, ...textsOf(results) }).toEqual(files);
    expect(manualIn(results)).toMatchObject([{ rule: "load-type" }]);
  });

  test("leaves a function that a public header declares with C linkage", () => {
    const files = project(read, calls, (text) => `extern "C" {\n${text}}\n`);
    const results = migrateAll(files);
    expect(textsOf(results)).toEqual(files);
    expect(manualIn(results)).toMatchObject([{ message: expect.stringContaining("C linkage") }]);
  });
});

describe("asking the value", () => {
  const table = (entry, body) => `static std::map<int, Value *> Slots;
void declare(IRBuilder<> &B, int N, Type *T) { Slots[N] = B.CreateAlloca(T); }
void other(IRBuilder<> &B, Function *F, Type *T) { Slots[0] = ${entry}; }
Value *read(IRBuilder<> &B, int N) { ${body} }
`;
  const [alloca, load] = ["B.CreateAlloca(T)", "return B.CreateLoad(Slots.at(N));"];
  changes(inFile, [
    [
      "asks an entry of a table of allocas",
      table(alloca, load),
      table(alloca, "return B.CreateLoad(cast<AllocaInst>(Slots.at(N))->getAllocatedType(), Slots.at(N));"),
    ],
    [
      "evaluates a pointer with a side effect once",
      table(alloca, "return B.CreateLoad(Slots.at(N++));"),
      table(alloca, "Value *Ptr = Slots.at(N++); return B.CreateLoad(cast<AllocaInst>(Ptr)->getAllocatedType(), Ptr);"),
    ],
  ]);
  refuses(inFile, [["a table with one argument in it", table("F->getArg(0)", load), "Pass the loaded type"]]);

  changes(inFunction, [
    [
      "trusts the program's own test",
      "if (isa<AllocaInst>(P)) B.CreateLoad(P);",
      "if (isa<AllocaInst>(P)) B.CreateLoad(cast<AllocaInst>(P)->getAllocatedType(), P);",
    ],
  ]);
  refuses(inFunction, [
    ["the other branch of a test", "if (isa<AllocaInst>(P)) return;\nB.CreateLoad(P);", "`P` is a parameter"],
    ["a test that need not hold", "if (c || isa<AllocaInst>(P)) B.CreateLoad(P);", "`P` is a parameter"],
    [
      "a pointer that changes after its test",
      "if (isa<AllocaInst>(P)) { P = Q; B.CreateLoad(P); }",
      "`Q` is a parameter",
    ],
  ]);
  changes(
    (body) => inC(`void f(LLVMBuilderRef b, LLVMValueRef p) {\n${body}\n}\n`),
    [
      [
        "trusts a test in C",
        'if (LLVMIsAAllocaInst(p)) LLVMBuildLoad(b, p, "");',
        'if (LLVMIsAAllocaInst(p)) LLVMBuildLoad2(b, LLVMGetAllocatedType(p), p, "");',
      ],
    ],
  );
});
