// What files that are not being migrated prove, disprove and need.
import { describe, expect, test } from "vitest";
import { migrateAll, run } from "../support/migrate.js";
import { HEAD } from "./support.js";

describe("a member that a distant file also writes", () => {
  const header = {
    "/p/core/gen.h": `${HEAD}struct Gen { Gen(IRBuilder<> &B); Value *read(); IRBuilder<> &B; Value *Slot; };\n`,
  };
  const source = `#include "gen.h"
Gen::Gen(IRBuilder<> &B) : B(B) { Slot = B.CreateAlloca(B.getInt32Ty()); }
Value *Gen::read() { return B.CreateLoad(Slot); }
`;
  const include = '#include "core/gen.h"\n';
  const write = "G.Slot = G.B.GetInsertBlock()->getParent()->getArg(0);";
  const writer = `void widen(Gen &G) { ${write} }\n`;

  test("is proven without that file", () => {
    expect(run("/p/core/gen.cpp", source, {}, header).text).toContain("CreateLoad(B.getInt32Ty(), Slot)");
  });

  test.each([
    ["a source", { "/p/plugin/wide.cpp": include + writer }],
    ["a source that gets the header by -include", { "/p/plugin/wide.cpp": writer }],
    ["a fragment", { "/p/plugin/wide.cpp": `${include}#include "wide.inc"\n`, "/p/plugin/wide.inc": writer }],
    ["a grammar", { "/p/plugin/parser.y": `%{\n${include}extern Gen G;\n%}\n%%\nreal: NUMBER { ${write} };\n` }],
  ])("is reported if the writer is in %s", (_, others) => {
    const { text, manual } = run("/p/core/gen.cpp", source, {}, { ...header, ...others });
    expect(text).toBe(source);
    expect(manual).toMatchObject([{ rule: "load-type", line: 3 }]);
  });
});

test("a parameter of another function says nothing of a member with its name", () => {
  const source = `#include "pass.h"
Value *Pass::run(IRBuilder<> &B) { return B.CreateCall(Callee, {}); }
void other(Function *Callee) {}
`;
  const header = { "/p/pass.h": `${HEAD}struct Pass { Value *Callee; Value *run(IRBuilder<> &B); };\n` };
  const { text, manual } = run("/p/pass.cpp", source, {}, header);
  expect(text).toBe(source);
  expect(manual).toMatchObject([{ rule: "call-type", line: 2 }]);
});

test("a pointee in a signature answers a query in another file, and stays until it has", () => {
  const files = {
    "/p/task.h": `${HEAD}FunctionType *taskType(LLVMContext &C, ArrayRef<Type *> Args);\n`,
    "/p/task.cpp": `#include "task.h"
FunctionType *taskType(LLVMContext &C, ArrayRef<Type *> Args) {
  Type *Packed = StructType::get(C, Args);
  std::vector<Type *> Params;
  Params.push_back(PointerType::getUnqual(Packed));
  return FunctionType::get(Type::getVoidTy(C), Params, false);
}
`,
    "/p/launch.cpp": `#include "task.h"
Value *packArgs(IRBuilder<> &B, ArrayRef<Type *> Args) {
  FunctionType *Task = taskType(B.getContext(), Args);
  return B.CreateAlloca(Task->getParamType(0)->getPointerElementType());
}
`,
  };
  expect(migrateAll(files)["/p/launch.cpp"].text).toContain("CreateAlloca(StructType::get(B.getContext(), Args))");
  expect(migrateAll(files, {}, ["/p/task.cpp"])["/p/task.cpp"].text).toBe(files["/p/task.cpp"]);
});

describe("a cast that is handed from function to function", () => {
  const source = `#include "steps.h"
void start(IRBuilder<> &B, Value *P) { step0(B, B.CreateBitCast(P, B.getInt16Ty()->getPointerTo())); }
`;
  const unrelated = "void other(IRBuilder<> &B, Function *F) { B.CreateLoad(F->getArg(0)); }";
  const through = (steps, last, elsewhere = "") => {
    const head = (step) => `void step${step}(IRBuilder<> &B, Value *P)`;
    const all = Array.from({ length: steps }, (_, step) => step);
    const bodies = all.map((step) => `${head(step)} { ${step + 1 < steps ? `step${step + 1}(B, P);` : last} }`);
    return run(
      "/p/start.cpp",
      source,
      {},
      {
        "/p/steps.h": `${HEAD}${all.map((step) => `${head(step)};\n`).join("")}`,
        "/p/steps.cpp": ['#include "steps.h"', ...bodies, elsewhere].join("\n"),
      },
    );
  };
  const store = "B.CreateStore(B.getInt16(0), P);";

  test("goes if its trail ends with no site", () => {
    expect(through(3, store, unrelated).text).toContain("step0(B, P)");
  });

  test("stays for a site at the end of its trail", () => {
    const { text, notes } = through(3, "B.CreateLoad(P);");
    expect(text).toBe(source);
    expect(notes).toMatchObject([{ line: 2, message: expect.stringContaining("steps.cpp:4") }]);
  });

  test.each([
    ["on it", "B.CreateLoad(P);", ""],
    ["anywhere", store, unrelated],
  ])("stays, with a note, if its trail is too long to follow and there is a site %s", (_, last, elsewhere) => {
    const { text, notes } = through(20, last, elsewhere);
    expect(text).toBe(source);
    expect(notes).toMatchObject([{ line: 2, message: expect.stringContaining("travels too far") }]);
  });

  test("goes, however long its trail, if no other file has a site", () => {
    expect(through(20, store).text).toContain("step0(B, P)");
  });
});
