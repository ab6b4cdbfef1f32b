import { describe, expect, test } from "vitest";
import { migrateText } from "../../src/index.js";
import { repairTest } from "../../src/repair/repair.js";
import { openToolchain } from "../../src/repair/toolchain.js";
import { applyEdits } from "../../src/text/edits.js";
import { lines, withTools } from "../repair/support.js";

/** Migrates and repairs checks under the real FileCheck, for an `opt` that prints these outputs. */
async function outcome(typed, opaque, checks, seconds = 60) {
  const project = withTools(
    { "-opaque-pointers=0": lines(...typed), "-opaque-pointers=1": lines(...opaque) },
    { opt: `exec /bin/cat "\${0%/*}/../$1"`, FileCheck: 'exec /usr/lib/llvm-15/bin/FileCheck "$@"' },
  );
  const choice = { tools: project.path("bin"), plugins: [], limits: { seconds, megabytes: 16 } };
  const toolchain = await openToolchain(choice, new AbortController().signal);
  const original = lines("; RUN: opt %s | FileCheck %s", ...checks.map((check) => `; CHECK${check}`));
  const { text } = migrateText(original, { filename: "a.ll" });
  const [before, after] = [original, text].map((text) => ({ path: "a.ll", text, readInput() {} }));
  const verdict = await repairTest(before, after, toolchain, () => true);
  if (verdict.kind !== "repaired") return verdict.message ?? verdict.kind;
  const repaired = applyEdits(
    text,
    verdict.repairs.flatMap(({ edits }) => edits),
  );
  return repaired
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.slice("; CHECK".length));
}

const CAST = ["%0 = bitcast i32* %p to i8*", "%1 = load i8, i8* %0, align 1", "store i8 %1, i8* %0, align 1"];
const NO_CAST = ["%0 = load i8, ptr %p, align 1", "store i8 %0, ptr %p, align 1"];
const SLOTS = ["%a = alloca i8*, align 8", "%b = alloca i32*, align 8"];
const OPAQUE_SLOTS = ["%a = alloca ptr, align 8", "%b = alloca ptr, align 8"];
const STRUCT = "%S = type { i8, i32, [2 x i16] }";

test.each([
  [
    "a capture moves to the first use of the cast, and the chain stays",
    CAST,
    NO_CAST,
    [
      ":      [[C:%.*]] = bitcast i32* [[P:%.*]] to i8*",
      "-NEXT: [[V:%.*]] = load i8, i8* [[C]],",
      "-NEXT: store i8 [[V]], i8* [[C]]",
    ],
    [": [[V:%.*]] = load i8, ptr [[P:%.*]],", "-NEXT: store i8 [[V]], ptr [[P]]"],
  ],
  [
    "a moved capture does not run on to the end of the line",
    CAST,
    NO_CAST,
    [": %[[C:.*]] = bitcast", ": load i8, i8* %[[C]]", ": store {{.*}} %[[C]]"],
    [": load i8, ptr %[[C:[^ ,)]+]]", ": store {{.*}} %[[C]]"],
  ],
  [
    "numbers change, and wildcards stay",
    CAST,
    NO_CAST,
    ["-DAG: %1 = load {{.*}}* %0", "-DAG: store i{{[0-9]+}} %1, {{.*}}, align"],
    ["-DAG: %0 = load {{.*}}ptr %p", "-DAG: store i{{[0-9]+}} %0, {{.*}}, align"],
  ],
  [
    "a negative check follows the cast's operand",
    CAST,
    NO_CAST,
    [": [[C:%.*]] = bitcast i32* %p to", ": load", "-NOT: call {{.*}} [[C]]"],
    [": load", "-NOT: call {{.*}} %p"],
  ],
  [
    "a getelementptr counts in bytes",
    [STRUCT, "%x = getelementptr %S, %S* %p, i64 1, i32 2, i64 1"],
    ["%x = getelementptr i8, ptr %p, i64 22"],
    [": %S = type", ": getelementptr %S, %S* %p, i64 1, i32 2, i64 1"],
    [": getelementptr i8, ptr %p, i64 22"],
  ],
  [
    "a cast that is new gets a check in the chain",
    ["%a = alloca i8", "store i8 0, i8* %a"],
    ["%a = alloca i8", "%c = bitcast ptr %a to ptr", "store i8 0, ptr %c"],
    [": [[A:%.*]] = alloca", "-NEXT: store i8 0, i8* [[A]]"],
    [": [[A:%.*]] = alloca", "-NEXT: %c = bitcast ptr [[A]] to ptr", "-NEXT: store i8 0, ptr %c"],
  ],
  [
    "a loose check says more",
    ["store i8* null, i8** %a", "store i32* null, i32** %b"],
    ["store ptr null, ptr %a", "store ptr null, ptr %b"],
    [": store i32* null"],
    [": store ptr null, ptr %b"],
  ],
  [
    "or passes over the line that it would match",
    SLOTS,
    OPAQUE_SLOTS,
    [": [[B:%.*]] = alloca i32*"],
    [": {{%.*}} = alloca ptr", ": [[B:%.*]] = alloca ptr"],
  ],
  [
    "a label that now matches a call says more",
    ["define void @f() {", "call void bitcast (void (i8)* @g to void ()*)()", "define void @g(i8 %a) {"],
    ["define void @f() {", "call void @g()", "define void @g(i8 %a) {"],
    ["-LABEL: @f(", "-NEXT: call void {{.*}}()", "-LABEL: @g("],
    ["-LABEL: @f(", "-NEXT: call void {{.*}}()", "-LABEL: @g(i8"],
  ],
  [
    "a check that stops before the star, and a star in a regex",
    ["%v = load i8*, i8** %p", "ret i8* %v"],
    ["%v = load ptr, ptr %p", "ret ptr %v"],
    [": load i8", String.raw`: ret {{i8\*|i16\*}} %v`],
    [": load ptr", ": ret ptr %v"],
  ],
])("%s", async (_, typed, opaque, checks, repaired) => {
  expect(await outcome(typed, opaque, checks)).toEqual(repaired);
});

test("a check that only happened to match a cast stays", async () => {
  const typed = ["%0 = bitcast i32* %p to <4 x i32>*", "%1 = load <4 x i32>, <4 x i32>* %0", "ret void"];
  const checks = [": <4 x i32>", ": ret"];
  expect(await outcome(typed, ["%0 = load <4 x i32>, ptr %p", "ret void"], checks)).toBe("passing");
  expect(await outcome(typed, ["%0 = load i32, ptr %p", "ret void"], checks)).toContain("no longer printed");
});

describe("what has really changed is reported, and not repaired", () => {
  const gep = "%x = getelementptr inbounds i32, i32* %p, i64 %i";
  test.each([
    [
      "another stride",
      [gep],
      ["%x = getelementptr inbounds ptr, ptr %p, i64 %i"],
      [`: ${gep}`],
      "output now has `%x = getelementptr inbounds ptr",
    ],
    [
      "a lost last index",
      [STRUCT, "%x = getelementptr %S, %S* %p, i64 %i, i32 0"],
      [STRUCT, "%x = getelementptr %S, ptr %p, i64 %i"],
      [": %p, i64 %i, i32 0"],
      "output now has",
    ],
    ["a lost inbounds", [gep], ["%x = getelementptr i32, ptr %p, i64 %i"], [`: ${gep}`], "output now has"],
    [
      "another field",
      [STRUCT, "store i32 0, i32* getelementptr (%S, %S* @g, i64 0, i32 1)"],
      ["store i32 0, ptr getelementptr (i8, ptr @g, i64 1)"],
      [": @g, i64 0, i32 1)"],
      "output now has",
    ],
    [
      "another operand",
      [...SLOTS, "ret i8** %a"],
      [...OPAQUE_SLOTS, "ret ptr %b"],
      [": ret i8** %a"],
      "now has `ret ptr %b`",
    ],
    [
      "another address space",
      ["ret i8 addrspace(1)* null"],
      ["ret ptr null"],
      [": ret i8 addrspace(1)* null"],
      "now has `ret ptr null`",
    ],
    [
      "a lost attribute",
      ["call void @f(i8* nonnull @g)"],
      ["call void @f(ptr @g)"],
      [": @f(i8* nonnull @g)"],
      "output now has",
    ],
    ["a lost store", CAST, NO_CAST.slice(0, 1), CAST.map((line) => `: ${line}`), "no such line any more"],
    [
      "a new line in a chain",
      SLOTS,
      [OPAQUE_SLOTS[0], "fence", OPAQUE_SLOTS[1]],
      [": %a =", "-NEXT: %b ="],
      "`fence` before its line",
    ],
    ["a negative check that now matches", SLOTS, OPAQUE_SLOTS, ["-NOT: alloca i64*"], "excluded string found"],
    ["a test of nothing but a cast", CAST, NO_CAST, ["-LABEL: %p", ": to i8*"], "This check is not repaired"],
    [
      "a section with only its label",
      ["f:", ...CAST],
      ["f:", ...NO_CAST],
      ["-LABEL: f:", ": bitcast"],
      "no other check",
    ],
    ["a test that failed before", CAST, NO_CAST, [": store i16*"], "even before the migration"],
  ])("%s", async (_, typed, opaque, checks, message) => {
    expect(await outcome(typed, opaque, checks)).toContain(message);
  });
});

test("a regex that would take for ever is given up", async () => {
  const name = `%${"a".repeat(60)}`;
  const checks = [": bitcast", ": {{(%(a+)+b|%a+)}} = load"];
  const [typed, opaque] = [CAST, NO_CAST].map((output) => [...output, `${name} = load i8`]);
  expect(await outcome(typed, opaque, checks, 2)).toContain("comparing its outputs takes more than 2 s");
});
