import { describe, expect, test } from "vitest";
import { migrateAll, run } from "../support/migrate.js";
import { HEAD, inFunction, migrateText } from "./support.js";

describe("a record stays while a site that needs it is left unfixed", () => {
  const cast = "Value *A = B.CreateAlloca(U);\nA = B.CreateBitCast(A, T->getPointerTo());\n";
  test.each([
    ["deselected", "B.CreateLoad(A);", { ignore: ["load-type"] }],
    ["suppressed", "B.CreateLoad(A); // opaquify-ignore", {}],
    ["manual", "T = U;\nB.CreateLoad(A);", { ignore: ["carry-local"] }],
  ])("%s", (_, load, options) => {
    const result = migrateText(inFunction(cast + load), options);
    expect(result.edits).toEqual([]);
    expect(result.notes).toMatchObject([
      { line: 5, message: expect.stringMatching(/record of the type that line [67] may need/) },
    ]);
  });

  test.each([
    ["a container", "std::vector<Value *> All; All.push_back(A); All.push_back(Q);\nB.CreateLoad(All[n]);"],
    ["a macro", "#define LOAD(p) B.CreateLoad(p)\nLOAD(A);\nLOAD(Q);"],
    ["an unknown function", "B.CreateLoad(adjust(A));"],
  ])("also where the trail ends in %s", (_, load) => {
    expect(migrateText(inFunction(cast + load)).edits).toEqual([]);
  });

  test("a load that is fixed hands its record on", () => {
    const text = inFunction("Value *A = B.CreateAlloca(T->getPointerTo());\nB.CreateGEP(B.CreateLoad(A), I);");
    const first = migrateText(text, { ignore: ["gep-type"] }).text;
    expect(migrateText(first).text).toContain("B.CreateGEP(T, B.CreateLoad(B.getPtrTy(), A), I)");
  });
});

describe("across files", () => {
  const files = {
    "/p/pass.h": `${HEAD}class Pass { Pass(); void init(Value *V); void read(); Value *words(Value *V); IRBuilder<> B; Value *Map; };\nvoid sink(IRBuilder<> &B, Value *P);\n`,
    "/p/a.cpp": `#include "pass.h"
void Pass::init(Value *V) { Map = B.CreateBitCast(B.CreateAlloca(B.getInt64Ty()), B.getInt16Ty()->getPointerTo()); }
Value *Pass::words(Value *V) { return B.CreateBitCast(V, B.getInt32Ty()->getPointerTo()); }
`,
    "/p/b.cpp": '#include "pass.h"\nvoid Pass::read() { B.CreateLoad(Map); B.CreateLoad(words(Map)); }\n',
  };
  const migrateOnly = (state, named) => ({
    ...state,
    ...Object.fromEntries(Object.entries(migrateAll(state, {}, named)).map(([path, { text }]) => [path, text])),
  });
  const both = () => migrateOnly(files, ["/p/a.cpp", "/p/b.cpp"]);

  test("types come from members and results, and their records go", () => {
    expect(both()["/p/b.cpp"]).toContain(
      "B.CreateLoad(B.getInt16Ty(), Map); B.CreateLoad(B.getInt32Ty(), words(Map));",
    );
    expect(both()["/p/a.cpp"]).not.toContain("CreateBitCast");
  });

  test.each([
    ["/p/a.cpp", "/p/b.cpp"],
    ["/p/b.cpp", "/p/a.cpp"],
  ])("%s and then %s writes the same types", (first, second) => {
    const state = migrateOnly(migrateOnly(files, [first]), [second]);
    expect(state["/p/b.cpp"]).toBe(both()["/p/b.cpp"]);
    expect(migrateOnly(state, ["/p/a.cpp"])).toEqual(both());
  });

  test("a kept record points to the site in the file that was not named", () => {
    const { notes } = run("/p/a.cpp", files["/p/a.cpp"], {}, files);
    expect(notes.map(({ message }) => message)).toEqual(Array(2).fill(expect.stringContaining("b.cpp:2")));
  });

  test("an assignment in a third file counts", () => {
    const more = { ...files, "/p/c.cpp": '#include "pass.h"\nPass::Pass() { Map = unknown(); }\n' };
    expect(run("/p/b.cpp", more["/p/b.cpp"], {}, more).manual).toHaveLength(1);
  });

  test("a cast stays for a site in the function that it is passed to", () => {
    const text =
      '#include "pass.h"\nvoid f(IRBuilder<> &B, Value *V) { sink(B, B.CreateBitCast(V, B.getInt8PtrTy())); }\n';
    const more = {
      ...files,
      "/p/c.cpp": text,
      "/p/d.cpp": '#include "pass.h"\nvoid sink(IRBuilder<> &B, Value *P) { B.CreateLoad(P); }\n',
    };
    expect(run("/p/c.cpp", text, {}, more).text).toBe(text);
  });
});

test("a record inside a pointee stays for a load of a load whose pointer is taken from an instruction", () => {
  const type = "B.getDoubleTy()->getPointerTo()->getPointerTo()";
  const results = migrateAll({
    "/p/frame.h": `${HEAD}struct Frame {
  Value *Base;
  Frame(IRBuilder<> &B) { Base = B.CreateLoad(B.CreateAlloca(${type})); }
};
`,
    "/p/use.cpp": `#include "frame.h"
void use(IRBuilder<> &B) {
  Frame Top(B);
  Value *Old = B.CreateLoad(Top.Base);
  Value *Ptr = cast<LoadInst>(Old)->getPointerOperand();
  cast<Instruction>(Old)->eraseFromParent();
  B.CreateLoad(B.CreateLoad(Ptr));
}
`,
  });
  expect(results["/p/frame.h"].text).toContain(`B.CreateLoad(${type}, `);
});

describe("a record in a macro stays for a site that only a later expansion reaches", () => {
  const header = `${HEAD}Value *words(IRBuilder<> &B, Value *V);\n`;
  const maker = `#include "make.h"
#define AS_WORDS(v) B.CreateBitCast(v, B.getInt32Ty()->getPointerTo())
void clear(IRBuilder<> &B, Value *V) { B.CreateStore(B.getInt32(0), AS_WORDS(V)); }
Value *words(IRBuilder<> &B, Value *V) { return AS_WORDS(V); }
`;
  const migrateMaker = (use) => {
    const files = { "/p/make.h": header, "/p/make.cpp": maker, "/p/use.cpp": `#include "make.h"\n${use}\n` };
    return migrateAll(files, {}, ["/p/make.cpp"])["/p/make.cpp"].text;
  };

  test("in a file that is not named", () => {
    expect(migrateMaker("void use(IRBuilder<> &B, Value *V) { B.CreateLoad(words(B, V)); }")).toBe(maker);
  });

  test("and goes where no site needs it", () => {
    const text = migrateMaker("void use(IRBuilder<> &B, Value *V) { B.CreateLoad(B.getInt32Ty(), words(B, V)); }");
    expect(text).not.toContain("CreateBitCast");
  });
});
