import { describe, expect, test } from "vitest";
import { run } from "../support/migrate.js";
import { changes, lines, OPT, placesOf, stays } from "./support.js";

const checks = (...patterns) => lines(OPT, ...patterns.map((pattern) => `; CHECK${pattern}`));

describe("patterns in types", () => {
  test.each([
    ["load {{.*}}*, {{.*}}** %p", "load ptr, ptr %p"],
    ["@t = {{.*}}, i32 1 }, {{.*}}* @a }", "@t = {{.*}}, i32 1 }, {{.*}}ptr @a }"],
    ["call void @f(i8 0, {{.*}}* %p)", "call void @f(i8 0, ptr %p)"],
    ["{{call void @llvm.memcpy.p0i8.p0i8.i64.*i64 24}}", "{{call void @llvm.memcpy.p0.p0.i64.*i64 24}}"],
    ["store {{.*}}* %p", "store {{.*}}ptr %p"],
    ["call {{.*}}* @f(", "call {{.*}}ptr @f("],
    ["store i32 {{.*}}* %p", "store i32 {{.*}}ptr %p"],
    ["getelementptr %T{{.*}}* %p", "getelementptr %T{{.*}}ptr %p"],
    ["store i32 0, i32{{.*}}* %p", "store i32 0, ptr{{.*}} %p"],
    ["store i32 0, i32 [[AS]]* %p", "store i32 0, ptr [[AS]] %p"],
    [String.raw`ret %T{{( addrspace\(1\))?}}* %p`, String.raw`ret ptr{{( addrspace\(1\))?}} %p`],
    ["store{{.*}}i16{{.*}}i16*", "store{{.*}}i16{{.*}}ptr"],
    ["ret { {{{.*}}}, i8 }* @g", "ret ptr @g"],
    ["ret [[[N]] x i8]*[[P]]", "ret ptr [[P]]"],
    [String.raw`ret {{\[}}2 x i8]* %p`, "ret ptr %p"],
    ["addrspace(3)* %p", "ptr addrspace(3) %p"],
    ["in function f void (float*)", "in function f void (ptr)"],
  ])("%s", (before, after) => changes(checks(`: ${before}`), checks(`: ${after}`)));

  test.each([
    "callq *%rax",
    "jmp{{q|l}} *[[TARGET]]",
    "MOV {{.*}}* T0.X",
    "xmm0 = (xmm1 * xmm0) + mem",
    "crnot [[REG:.*]]*cr5+lt, eq",
    "--> ((ptrtoint ptr %p to i64) * %n + (%a * %b))",
    "Stmt(4 * i0 + i1 * i2, i1*4)",
    "Type: float* (0x640)",
    'DW_AT_type ("i8*")',
    "NoAlias: i32* %a, i8* %b",
  ])("%s is no pointer type", (pattern) => stays(lines("; RUN: llc < %s | FileCheck %s", `; CHECK: ${pattern}`)));

  test("a prefix counts wherever FileCheck finds it", () => {
    const head = "; RUN: opt -S %s | FileCheck %s -check-prefix=a-b";
    changes(
      lines(head, "; see a-b-SAME: i8* %p", "// a-b{LITERAL}: [[2 x i8*] %p"),
      lines(head, "; see a-b-SAME: ptr %p", "// a-b{LITERAL}: [[2 x ptr] %p"),
    );
  });
});

describe("a variable that is defined in a pointee", () => {
  test("is defined by its next use that survives", () => {
    changes(
      checks(": ret [[T:%.+]]* %p", ": ret [[T]]* %q", ": load [[T]], ", ": load [[T]], "),
      checks(": ret ptr %p", ": ret ptr %q", ": load [[T:%.+]], ", ": load [[T]], "),
    );
  });

  test("does not run on past the end of a pattern", () => {
    changes(checks(": ret [[T:%.*]]* %p", ": alloca [[T]]"), checks(": ret ptr %p", ": alloca [[T:%[^,]*]]"));
  });

  test("is spelled out in a negative check", () => {
    changes(
      checks(": ret [[T:%t.]]* %p", "-NOT: alloca [[T]],", ": load [[T]],"),
      checks(": ret ptr %p", "-NOT: alloca {{%t.}},", ": load [[T:%t.]],"),
    );
  });

  test("may move into an attribute that is added", () => {
    changes(
      checks(": ret [[T:%t.]]* %p", ": @f([[T]]* byval %p)"),
      checks(": ret ptr %p", ": @f(ptr byval([[T:%t.]]) %p)"),
    );
  });

  test("is defined anew for each run", () => {
    const test = (common, use) =>
      lines(
        "; RUN: opt -S %s | FileCheck %s --check-prefixes=ALL,A",
        "; RUN: opt -S %s | FileCheck %s --check-prefixes=ALL,B",
        `; ALL: ret ${common} %p`,
        `; A: load ${use},`,
        `; B: load ${use},`,
      );
    changes(test("[[T:%t]]*", "[[T]]"), test("ptr", "[[T:%t]]"));
  });

  test("stays if that use is suppressed", () => {
    const text = lines(OPT, "; CHECK: ret [[T:%t]]* %p", "; opaquify-ignore-next-line", "; CHECK: load [[T]],");
    expect(placesOf(changes(text, text).notes)).toContain("2 ir-pointer-type");
  });
});

describe("a check that the text cannot settle", () => {
  test.each([
    [": %q = bitcast i8* %p to i32*", "expects a cast"],
    ["-NOT: bitcast i8* %p to i32*", "may test nothing"],
    ["-NOT: load i8*, i8**", "rules out any pointer"],
    [": alias {{.*}}, bitcast {{.*}} @f", "If this `bitcast`"],
    ["-NEXT: bitcast", "If this `bitcast`"],
    [": call void bitcast (void (i8)* @f", "does not show its operand"],
    [": @fork(i32 1, {{.+}}* @f to {{.+}})", "seems to match a cast"],
    [": ret i8* getelementptr inbounds ([2 x i8], [2 x i8]* @s, i32 0, i32 {{.*}})", "all zero"],
    [String.raw`: ret {{i8\*|i32\*}} %p`, "This regex"],
    ["-SAME: i8, i32 }* %p", "not all on this line"],
    [": %node = type { i32 }", "Only pointers mention"],
  ])("CHECK%s gets a note", (pattern, reason) => {
    const { notes } = run("a.ll", `${checks(pattern)}declare void @f(%node*)`);
    expect(notes.map(({ line, rule, message }) => [line, rule, message])).toEqual([
      [2, "ir-stale-check", expect.stringContaining(reason)],
    ]);
  });

  test("the note names the script that generated the test", () => {
    const head = "; NOTE: Assertions have been autogenerated by utils/update_test_checks.py\n";
    expect(run("a.ll", head + checks(": bitcast i8* %p to i32*")).notes[0].message).toContain("update_test_checks.py");
  });

  test("a struct that is used by value is still printed", () => {
    expect(run("a.ll", `${checks(": %node = type { i32 }")}declare %node @f(%node*)`).notes).toEqual([]);
  });

  test("a command that greps for a typed pointer gets a note", () => {
    expect(placesOf(run("a.ll", '; RUN: opt -S %s | grep "ret i8\\* %p"').notes)).toEqual(["1 ir-stale-check"]);
  });

  test("an opaque test gets none", () => stays(checks(": bitcast ptr %p to ptr", ": bitcast")));
});

describe("a check that uses a cast's result", () => {
  const migrated = (pass, ...patterns) =>
    run(
      "a.ll",
      lines(
        `; RUN: opt -S -passes=${pass} %s | FileCheck %s`,
        "define i8* @f(i32* %p) {",
        ...patterns,
        "  %raw = bitcast i32* %p to i8*",
        "  ret i8* %raw",
        "}",
      ),
    ).text;

  test("names the operand if a pass folds the cast", () => {
    expect(migrated("instcombine", "; CHECK: ret i8* %raw")).toContain("CHECK: ret ptr %p");
  });

  test("stays under another pass, or if the cast is checked too", () => {
    expect(migrated("licm", "; CHECK: ret i8* %raw")).toContain("CHECK: ret ptr %raw");
    expect(migrated("gvn", "; CHECK: %raw = bitcast", "; CHECK: ret i8* %raw")).toContain("CHECK: ret ptr %raw");
  });
});

describe("RUN lines", () => {
  test.each([
    "-Xclang -no-opaque-pointers",
    "-mllvm -opaque-pointers=false",
    "-Wl,-plugin-opt=no-opaque-pointers",
    "--force-opaque-pointers",
  ])("lose %s", (flag) => {
    expect(changes(`; RUN: tool ${flag} %s\r\n`, "; RUN: tool %s\r\n").notes).toEqual([]);
  });

  test("keep a file of that name", () => stays("; RUN: opt %S/no-opaque-pointers.ll -opaque-pointers-extra"));

  test.each([
    ["-opaque-pointers=0", "-opaque-pointers=1"],
    ["-opaque-pointers", "-S"],
  ])("that run both modes get a note: %s and %s", (first, second) => {
    const text = lines(
      `; RUN: opt ${first} -S %s | FileCheck %s`,
      `; RUN: opt ${second} %s | FileCheck %s --check-prefix=B`,
    );
    expect(placesOf(run("a.ll", text).notes)).toEqual(["1 ir-run-flag"]);
  });
});
