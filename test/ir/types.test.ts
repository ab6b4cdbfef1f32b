import { describe, expect, test } from "vitest";
import { run } from "../support/migrate.js";
import { changes, lines, placesOf, stays } from "./support.js";

describe("pointer types in code", () => {
  test.each([
    ["store i32 0, i32addrspace(1)* %p", "store i32 0, ptr addrspace(1) %p"],
    ["%a = alloca f8_143 addrspace(1)*", "%a = alloca ptr addrspace(1)"],
    ["%a = alloca [u0x20 x i8]*", "%a = alloca ptr"],
    ["%a = alloca[2 x i8]*", "%a = alloca ptr"],
    ['%a = alloca %"a b*"*', "%a = alloca ptr"],
    ["%a = alloca [11x i8]*", "%a = alloca ptr"],
    ["%a = alloca ptr*", "%a = alloca ptr"],
    ['%a = alloca i8 addrspace("A")*', '%a = alloca ptr addrspace("A")'],
    ["%a = alloca { ptr addrspace(1) }*", "%a = alloca ptr"],
    ["%a = alloca i8\n  addrspace(2)\n  *", "%a = alloca ptr addrspace(2)"],
    ["%a = alloca i32 ; <i32*> [#uses=1]", "%a = alloca i32 ; <ptr> [#uses=1]"],
    ['@s = global [2 x i8] c"\n*" @t = global i8* null', '@s = global [2 x i8] c"\n*" @t = global ptr null'],
    ["\xef\xbb\xbfdeclare void @f(i8*)", "\xef\xbb\xbfdeclare void @f(ptr)"],
  ])("%j", (before, after) => changes(before, after));

  test("a comment inside a removed type survives", () => {
    changes(lines("@g = global { i32, ; count", "  i8 }* null"), lines("@g = global ptr ; count", "   null"));
  });

  test("a line is one finding", () => {
    expect(placesOf(run("a.ll", "declare void @f(i8*, i8*)\ndeclare void @g(i8*)").findings)).toEqual([
      "1 ir-pointer-type",
      "2 ir-pointer-type",
    ]);
  });

  test.each(["%a = alloca void*", "%a = alloca ptr addrspace(1)*", "%a = alloca i8]*"])("%s is reported", (line) => {
    const { text, manual } = run("a.ll", lines(line, "%b = alloca i8*"));
    expect(text).toBe(lines(line, "%b = alloca ptr"));
    expect(placesOf(manual)).toEqual(["1 ir-pointer-type"]);
  });

  test("a bracket that is never closed costs nothing in the next function", () => {
    changes(
      lines("@g = global [2 x i8* null", "declare void @f(i8*)"),
      lines("@g = global [2 x ptr null", "declare void @f(ptr)"),
    );
  });

  test("the parts of a split file that are not IR stay", () => {
    const parts = (type) => lines(";--- a.c", "float* p;", ";--- b.ll", `declare ${type} @f()`);
    changes(parts("float*"), parts("ptr"));
  });

  test("IR waits for LLVM 15", () => {
    const { text, findings, hints } = run("a.ll", "declare void @f(i8*)", { minLlvm: 14 });
    expect({ text, findings, deferred: hints.deferred }).toEqual({
      text: "declare void @f(i8*)",
      findings: [],
      deferred: 1,
    });
  });

  test("nesting is limited to 1,000 levels", () => {
    const nested = (depth) => `@g = global ${"[1 x ".repeat(depth)}i8${"]".repeat(depth)}* null`;
    changes(nested(1000), "@g = global ptr null");
    expect(() => run("a.ll", nested(1001))).toThrow("limit of 1,000");
  });
});

describe("comments", () => {
  test.each([
    "; We can remove `store i8 0, i8* %m`, as nothing reads it.",
    "; store the i32* value in %p",
    "; call foo with a float* in %x",
    "; define a function that takes i8* @name(",
    "; TODO: pass an i8* here",
    ";   (%a * %b) + i1 * 4",
    "; %x = add (%a * %b), %c * 4",
  ])("%s is prose", (comment) => stays(lines(comment)));

  test("commented-out IR may run over several lines", () => {
    changes(
      lines("; declare void @f(i8* %a,", ";    float* %b)", "; float* b"),
      lines("; declare void @f(ptr %a,", ";    ptr %b)", "; float* b"),
    );
  });
});

describe("syntax from before LLVM 3.7", () => {
  test.each([
    ["%v = load i32* %p", "%v = load i32, ptr %p"],
    ["%v = load atomic volatile i8** %p seq_cst", "%v = load atomic volatile ptr, ptr %p seq_cst"],
    [
      "%q = getelementptr inbounds %T addrspace(1)* %p, i32 1",
      "%q = getelementptr inbounds %T, ptr addrspace(1) %p, i32 1",
    ],
    ["%q = getelementptr <2 x i8*> %p, <2 x i64> %i", "%q = getelementptr i8, <2 x ptr> %p, <2 x i64> %i"],
    [
      "@q = global i8* getelementptr ([2 x i8]* @s, i32 0, i32 1)",
      "@q = global ptr getelementptr ([2 x i8], ptr @s, i32 0, i32 1)",
    ],
    ["@q = global i8* getelementptr ([2 x i8]* @s, i32 0, i32 0)", "@q = global ptr @s"],
    ["@a = alias i32* @g", "@a = alias i32, ptr @g"],
    ["@a = alias i8* bitcast (i32* @g to i8*)", "@a = alias i8, ptr @g"],
    ["; CHECK: load i32* [[P]]", "; CHECK: load i32, ptr [[P]]"],
    [
      "declare i32 @printf(i8*, ...)\ncall i32 (i8*, ...)* @printf(i8* %s)",
      "declare i32 @printf(ptr, ...)\ncall i32 (ptr, ...) @printf(ptr %s)",
    ],
    ["%f = load void (i8)** %p\ncall void (i8)* %f(i8 0)", "%f = load ptr, ptr %p\ncall void (i8) %f(i8 0)"],
  ])("%j", (before, after) => changes(before, after));

  test.each([
    ["%v = load i32*,\n  i32** %p", "%v = load ptr,\n  ptr %p"],
    ["; CHECK: load i32*", "; CHECK: load ptr"],
    [
      "declare void (i8)* @pick(i8)\n%f = call void (i8)* @pick(i8 0)",
      "declare ptr @pick(i8)\n%f = call ptr @pick(i8 0)",
    ],
  ])("%j is today's", (before, after) => changes(before, after));

  test("a type that is lost already is reported", () => {
    expect(placesOf(run("a.ll", "%v = load ptr %p").manual)).toEqual(["1 ir-explicit-type"]);
  });

  test("a call that fits both readings gets a note", () => {
    expect(placesOf(run("a.ll", "call void (i8)* %f(i8 0)").notes)).toEqual(["1 ir-explicit-type"]);
  });
});

describe("a test of a parse error", () => {
  const RUN = "; RUN: not llvm-as < %s 2>&1 | FileCheck %s";

  test("only has its types respelled", () => {
    const { notes } = changes(
      lines(RUN, "declare void @f(i8* byval)", "%v = load i32* %p"),
      lines(RUN, "declare void @f(ptr byval)", "%v = load ptr %p"),
    );
    expect(placesOf(notes)).toEqual(["2 ir-attribute-type", "3 ir-explicit-type"]);
  });

  test.each(["[[@LINE+1]]", "[[#@LINE + 1]]", "3", "{{[0-9]+}}"])(
    "gets a note if the column on line %s moves",
    (line) => {
      const { notes } = run(
        "a.ll",
        lines(RUN, `; CHECK: <stdin>:${line}:23: error: expected type`, "declare void @f(i64*, 7)"),
      );
      expect(notes.map(({ line, message }) => [line, message])).toEqual([
        [2, expect.stringContaining("now in column 22")],
      ]);
    },
  );

  test("gets none if the column is before the type", () => {
    expect(
      run("a.ll", lines(RUN, "; CHECK: :[[@LINE+1]]:9: error: expected type", "declare 7 @f(i64*)")).notes,
    ).toEqual([]);
  });

  test("a backend's error is no parse error", () => {
    const head = ["; RUN: not llc < %s 2>&1 | FileCheck %s", "; CHECK: error: couldn't allocate input reg"];
    changes(lines(...head, "declare void @f(i8* byval)"), lines(...head, "declare void @f(ptr byval(i8))"));
  });
});
