import { describe, expect, test } from "vitest";
import { compare } from "../../src/trace/compare.js";
import { traceText } from "../../src/trace/format.js";
import { AS_TERMINAL } from "../support/command.js";
import { checkout, traceOf } from "./support.js";

const body = (...lines) => `void emit() {\n${lines.join("\n")}\n}\n`;
const differences = (before, after) =>
  compare(traceOf(before), traceOf(after)).differences.map(({ kind, site }) => `${kind} ${site.path}:${site.line}`);

describe("sites are matched", () => {
  test("across new arguments, lost casts, new lines, parameters and helpers", () => {
    const before = `void emit(Value *P) {
      A = B.CreateLoad(B.CreateBitCast(P, I32->getPointerTo())); // saw: i32
      C = B.CreateLoad(P); // saw: i8
      C = B.CreateLoad(P); // saw: i16
    }`;
    const after = `static Type *storedType(Value *V) { return cast<AllocaInst>(V)->getAllocatedType(); }
    void emit(Value *P, Type *PElemTy) {
      A = B.CreateLoad( // saw: i32
          I32, P);
      C = B.CreateLoad(PElemTy, P); // saw: i8
      Type *T = storedType(P);
      C = B.CreateLoad(T, P); // saw: i16
    }`;
    expect(differences(before, after)).toEqual([]);
    expect(differences(before, after.replace("saw: i8", "saw: i16"))).toEqual(["changed emit.cpp:5"]);
  });

  test("when statements and functions change places", () => {
    const [x, y] = ["X = B.CreateLoad(P); // saw: i8", "Y = B.CreateLoad(Q); // saw: i16"];
    const other = "void other() {\nX = B.CreateLoad(P); // saw: i64\n}\n";
    const typed = (text) => text.replaceAll("Load(", "Load(T, ");
    expect(differences(body(x, y) + other, typed(other + body(y, x)))).toEqual([]);
  });

  test("by their place, and not by types that were swapped", () => {
    const [wide, narrow] = ["use(B.CreateLoad(I64, P)); // saw: i64", "use(B.CreateLoad(I8, P)); // saw: i8"];
    expect(differences(body(wide, narrow), body(narrow, wide))).toEqual(["changed emit.cpp:2", "changed emit.cpp:3"]);
  });

  test("in a function or a file with a new name", () => {
    const before = body('v = LLVMBuildLoad(b, slot, "v"); // saw: i8');
    const after = body('v = LLVMBuildLoad2(b, t, slot, "v"); // saw: i16');
    expect(differences(before, after.replace("emit", "lower"))).toEqual(["changed emit.cpp:2"]);
    expect(differences({ "a.c": before }, { "b.c": after })).toEqual(["changed b.c:2"]);
  });

  test("in the helper to which one has moved", () => {
    const after = `Value *load(Slot S) { return B.CreateLoad(S.Ty, S.Addr); } // saw: i8\n${body("X = load(P);")}`;
    expect(differences(body("X = B.CreateLoad(P); // saw: i8"), after)).toEqual([]);
  });

  test("in the branch of an #if that the other release compiles", () => {
    const source = (typed, typeless) =>
      body("#if NEW", `X = B.CreateLoad(T, P); ${typed}`, "#else", `X = B.CreateLoad(P); ${typeless}`, "#endif");
    expect(differences(source("", "// saw: i8"), source("// saw: i8", ""))).toEqual([]);
    expect(differences(source("", "// saw: i8"), source("// saw: i1", ""))).toEqual(["changed emit.cpp:3"]);
    expect(differences(body("X = B.CreateLoad(P); // saw: i8"), source("// saw: i8", ""))).toEqual([]);
  });
});

test("a site that sees fewer types has changed, and comes after one that sees a new type", () => {
  const source = (first, second) => body(`B.CreateLoad(P); // saw: ${first}`, `B.CreateGEP(Q, I); // saw: ${second}`);
  expect(differences(source("i8 | i16", "i8"), source("i8", "i1"))).toEqual([
    "changed emit.cpp:3",
    "changed emit.cpp:2",
  ]);
});

test.each([{ unread: true }, { unprobed: "an #if splits its operands", types: [] }])("%j is never a pass", (gap) => {
  const whole = traceOf(body("B.CreateLoad(P); // saw: i8"));
  const partial = { passed: true, sites: [{ ...whole.sites[0], ...gap }] };
  expect(compare(whole, partial).differences).toMatchObject([{ kind: "unchecked" }]);
  expect(compare(partial, whole).differences).toMatchObject([{ kind: "unchecked" }]);
});

describe("the command", () => {
  const BEFORE = body(
    "A = B.CreateLoad(P); // saw: i32",
    "C = B.CreateLoad(Q); // saw: i8",
    "D = B.CreateLoad(R); // saw: ptr",
    "E = B.CreateLoad(S);",
    "F = B.CreateLoad(U);",
    "G = B.CreatePtrDiff(P, Q); // saw: i8",
  );
  const AFTER = body(
    "A = B.CreateLoad(T, P); // saw: i64",
    "C = B.CreateLoad(T, Q); // saw: i8",
    "D = B.CreateLoad(T, R);",
    "E = B.CreateLoad(T, S);",
    "F = B.CreateLoad(T, U); // saw: i1",
    "B.CreateCall(T, Callee); // saw: void ()",
  );
  const traces = () => checkout({ before: traceText(traceOf(BEFORE)), after: traceText(traceOf(`\n${AFTER}`)) });

  test("tells the kinds of difference apart, at the newer lines", () => {
    expect(traces().trace(["compare", "before", "after"])).toMatchObject({
      code: 1,
      stdout: `emit.cpp:6: never reached: CreateLoad
emit.cpp:3: changed type: CreateLoad was i32, is i64
emit.cpp:5: no longer reached: CreateLoad ran before, and does not now
emit.cpp:8: unmatched: CreateCall ran, and matches no site of the older source
emit.cpp:7: unmatched: CreatePtrDiff ran in the older source, and matches no site of the newer
emit.cpp:7: unchecked: CreateLoad runs now, and did not before
`,
      stderr:
        "1 site with the same types, 1 changed, 1 no longer reached, 2 unmatched, 1 unchecked; 1 never reached.\n",
    });
  });

  test("prints JSON", () => {
    const report = JSON.parse(traces().trace(["compare", "--format", "json", "before", "after"]).stdout);
    expect(report.differences[0]).toMatchObject({ kind: "changed", line: 3, before: ["i32"], after: ["i64"] });
    expect(report.neverReached).toEqual([{ path: "emit.cpp", line: 6, column: 7, call: "CreateLoad" }]);
    expect(report.summary).toEqual({ same: 1, changed: 1, notReached: 1, unmatched: 2, unchecked: 1, neverReached: 1 });
  });

  test("passes a trace that was saved again as UTF-16 with CRLF", () => {
    const dir = traces();
    dir.put("again", Buffer.from(`\ufeff${dir.read("before").replaceAll("\n", "\r\n")}`, "utf16le"));
    expect(dir.trace(["compare", "before", "again"]).code).toBe(0);
  });

  test.each([
    ["is empty", () => ""],
    ["truncated", (text) => text.slice(0, -20)],
    ["not a trace", () => '{"version":1,"files":[]}'],
    ["not a trace", () => "\x7fELF\0\0"],
    ["has version 2", (text) => text.replace('"version":1', '"version":2')],
    ['site 1 has no valid "types"', (text) => text.replace('["i32"]', '"i32"')],
  ])("both commands say of a bad file: %s", (cause, damage) => {
    const dir = traces();
    dir.put("bad", damage(dir.read("before")));
    for (const result of [dir.trace(["compare", "before", "bad"]), dir.opaquify(["--trace", "bad"])]) {
      expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(cause) });
      expect(result.stderr).toContain("error: bad: ");
    }
  });
});

describe("opaquify --trace, in a file that has changed since", () => {
  const SOURCE = `#include "llvm/IR/IRBuilder.h"
using namespace llvm;
void emit(IRBuilder<> &B, Value *P, Value *Q) {
  B.CreateLoad(P); // saw: i32 | i64
  B.CreateLoad(Q);
  B.CreateLoad(B.CreateAlloca(B.getInt8Ty())); // saw: i8
}
`;
  const project = () => checkout({ "emit.cpp": `\n\n${SOURCE}`, seen: traceText(traceOf(SOURCE)) });

  test("adds the seen types to the manual findings", () => {
    const { findings } = project().report(["--trace", "seen"]).files[0];
    expect(findings).toMatchObject([
      { status: "manual", line: 6, message: expect.stringMatching(/\. The trace saw i32 or i64 here\.$/) },
      { status: "manual", line: 7, message: expect.stringMatching(/\. The traced tests never came here\.$/) },
      { status: "fixed", line: 8, message: expect.not.stringContaining("trace") },
    ]);
  });

  test("shows them on a terminal, and writes what a run without it writes", () => {
    const [traced, plain] = [project(), project()];
    const { stderr } = traced.opaquify(["--trace", "seen", "--write"], { preload: AS_TERMINAL });
    plain.opaquify(["--write"]);
    expect(stderr.replace(/\s+/g, " ")).toContain("The trace saw i32 or i64 here.");
    expect(traced.read("emit.cpp")).toBe(plain.read("emit.cpp"));
    expect(plain.read("emit.cpp")).not.toContain(SOURCE);
  });
});
