import { describe, expect, test } from "vitest";
import { run } from "../support/migrate.js";
import { changes, lines, OPT, placesOf, stays } from "./support.js";

const manualIn = (...all) => placesOf(run("test.ll", lines(...all)).manual);

describe("a file named .ll that is not IR", () => {
  test.each([
    lines("%{", "static void keep(double* out);", "%}", "%%", "[0-9]+ { keep((double*)0); }"),
    lines("%option noyywrap", "D  [0-9]*", "%%", '{D} { puts("declare i8* @malloc(i64)"); }'),
    lines("proc main() {", "  scale(float* ratio)", "}"),
  ])("stays: %j", (text) => stays(text));

  test("a test of the parser that has such a line is still IR", () => {
    changes(lines(OPT, "%%", "declare void @f(float*)"), lines(OPT, "%%", "declare void @f(ptr)"));
  });
});

describe("callbr", () => {
  const tied = '%r = callbr i32 asm "", "=r,X,0"(i8* blockaddress(@f, %out), i32 %x) to label %n [label %out]';

  test("a destination before a tied operand is manual in code, and a note in a check", () => {
    expect(manualIn(tied)).toEqual(["1 ir-callbr-label"]);
    expect(placesOf(run("test.ll", lines(OPT, `; CHECK: ${tied}`)).notes)).toEqual(["2 ir-callbr-label"]);
  });

  test("an address that is no destination is an ordinary argument", () => {
    stays(lines('callbr void asm "", "X"(ptr blockaddress(@f, %out)) to label %n []'));
  });

  test("the old form is found when its pointer is opaque already", () => {
    changes(
      'callbr void asm "", "X"(ptr blockaddress(@f, %out)) to label %n [label %out]',
      'callbr void asm "", "!X"() to label %n [label %out]',
    );
  });
});

describe("uselistorder", () => {
  const cast = "i8* bitcast (i32* @g to i8*)";
  const memset = (type) => `declare void @llvm.memset.p0${type}.i64(${type}*, i8, i64, i1)`;

  test.each([
    [
      "a global whose cast is used twice",
      `@a = global ${cast}`,
      `@b = global ${cast}`,
      "uselistorder i32* @g, { 1, 0 }",
    ],
    ["a cast that folds", `@a = global ${cast}`, "@b = global i32* @g", `uselistorder ${cast}, { 1, 0 }`],
    ["one of two null pointers", "@a = global i8* null", "@b = global i32* null", "uselistorder i8* null, { 1, 0 }"],
    [
      "an intrinsic that merges",
      memset("i8"),
      memset("i32"),
      "uselistorder void (i8*, i8, i64, i1)* @llvm.memset.p0i8.i64, { 1, 0 }",
    ],
  ])("of %s is manual", (_, ...all) => {
    expect(manualIn(...all)).toEqual(["3 ir-use-list-order"]);
  });

  test.each([
    ["a global with no cast", "@a = global i32* @g", "@b = global i32* @g", "uselistorder i32* @g, { 1, 0 }"],
    [
      "a global whose cast is used once",
      `@a = global ${cast}`,
      "@b = global i32* @g",
      "uselistorder i32* @g, { 1, 0 }",
    ],
    [
      "the only null of its space",
      "@a = global i8* null",
      "@b = global i8 addrspace(1)* null",
      "uselistorder i8* null, { 1, 0 }",
    ],
    ["a local", `@a = global ${cast}`, `@b = global ${cast}`, "uselistorder i32* %g, { 1, 0 }"],
  ])("of %s is not", (_, ...all) => {
    expect(manualIn(...all)).toEqual([]);
  });
});

describe("a pointer type behind a name", () => {
  test.each([
    ['call void asm "", "=*m"(%P %x)', 'call void asm "", "=*m"(%P elementtype(i32) %x)'],
    ['call void asm "", "=*m"(%Q %x)', 'call void asm "", "=*m"(%Q elementtype(i32) %x)'],
    ["%v = call i32 @llvm.arm.ldrex(%P %x)", "%v = call i32 @llvm.arm.ldrex(%P elementtype(i32) %x)"],
    ["declare void @f(%P byval)", "declare void @f(%P byval(i32))"],
  ])("%s", (before, after) => {
    changes(lines("%P = type i32*", "%Q = type %P", before), lines("%P = type ptr", "%Q = type %P", after));
  });

  test("is manual once its pointee is lost", () => {
    expect(manualIn("%P = type ptr", 'call void asm "", "=*m"(%P %x)')).toEqual(["2 ir-element-type"]);
  });
});

describe("a numeric variable in a pointee", () => {
  const checks = (...patterns) => lines(OPT, ...patterns.map((pattern) => `; CHECK: ${pattern}`));

  test.each(["A:", "%u,A:", "%.2x, A:", "A:B+1", "$A:"])("[[#%s]] moves to its next use", (definition) => {
    const use = `alloca i[[#${definition.includes("$") ? "$" : ""}A]]`;
    changes(checks(`ret i[[#${definition}]]* %p`, use, use), checks("ret ptr %p", `alloca i[[#${definition}]]`, use));
  });

  test.each(["A+8", "%x,A", "mul(A,2)", "B:A-1"])("stays if its next use is [[#%s]]", (use) => {
    const text = checks("ret i[[#A:]]* %p", `alloca i[[#${use}]]`);
    const result = run("test.ll", text);
    expect([result.text, placesOf(result.manual)]).toEqual([text, ["2 ir-pointer-type"]]);
  });

  test("goes if nothing uses it", () => {
    changes(checks("ret i[[#A:]]* %p", "alloca i[[#AB+1]]"), checks("ret ptr %p", "alloca i[[#AB+1]]"));
  });
});

describe("a flag goes with what forwards it", () => {
  test.each([
    ["clang -Xclang -mllvm -Xclang -opaque-pointers -S", "clang -S"],
    ["clang -Xclang -verify -mllvm -opaque-pointers -S", "clang -Xclang -verify -S"],
    ["clang -Xlinker -plugin-opt -Xlinker no-opaque-pointers a.o", "clang a.o"],
    ["clang -Wl,-mllvm,-opaque-pointers a.o", "clang a.o"],
    ["clang -Wl,-mllvm -Wl,-opaque-pointers a.o", "clang a.o"],
    ["clang -Wl,--gc-sections,-plugin-opt=opaque-pointers a.o", "clang -Wl,--gc-sections a.o"],
    ["clang -Wl,-mllvm,-opaque-pointers,-s a.o", "clang -Wl,-s a.o"],
    ["llvm-reduce --test-arg -opaque-pointers --test-arg -S", "llvm-reduce --test-arg -S"],
    ['llvm-reduce "--test-arg=-opaque-pointers=0" a.ll', "llvm-reduce a.ll"],
    ["llvm-lto2 run -lto-opaque-pointers=0 a.bc", "llvm-lto2 run a.bc"],
    ["clang -Xclang \\\n; RUN:   -no-opaque-pointers -S", "clang \\\n; RUN: -S"],
  ])("%s", (before, after) => {
    changes(lines(`; RUN: ${before}`), lines(`; RUN: ${after}`));
  });

  test.each(["cat opaque-pointers", "opt %S/no-opaque-pointers.ll", "opt -o %t-opaque-pointers"])(
    "%s stays",
    (command) => {
      stays(lines(`; RUN: ${command}`));
    },
  );
});

describe("--drop-ir-casts leaves more than labels", () => {
  const body = (name) => [`define ptr @${name}(ptr %p) {`, "  %c = bitcast ptr %p to ptr", "  ret ptr %c", "}"];

  test("a function whose checks test only a cast keeps it, and its neighbour does not", () => {
    const kept = [OPT, "; CHECK-LABEL: @f(", "; CHECK: entry:", "; CHECK: bitcast ptr %p to ptr", ...body("f")];
    const { notes } = changes(
      lines(...kept, "; CHECK-LABEL: @g(", "; CHECK: %c = bitcast ptr %p to ptr", "; CHECK: ret ptr %c", ...body("g")),
      lines(...kept, "; CHECK-LABEL: @g(", "; CHECK: ret ptr %p", "define ptr @g(ptr %p) {", "  ret ptr %p", "}"),
      { dropIrCasts: true },
    );
    expect(placesOf(notes)).toEqual(["6 ir-cast-instruction"]);
  });

  test("so does the only check of a function that a pass makes", () => {
    const text = lines(OPT, "; CHECK-LABEL: define void @made(", "; CHECK: bitcast ptr %p to ptr");
    changes(text, text, { dropIrCasts: true });
  });
});
