import { describe, expect, test } from "vitest";
import { run } from "../support/migrate.js";
import { changes, lines, placesOf, stays } from "./support.js";

describe("MIR", () => {
  test.each([
    ["    value: 'i8* bitcast (i32* @g to i8*)'", "    value: 'ptr @g'"],
    [
      "    LD :: (load 4 from `i8* getelementptr ([2 x i8], [2 x i8]* @g, i32 0, i32 0)`)",
      "    LD :: (load 4 from @g)",
    ],
    [
      "    LD :: (load 4 from `i8* getelementptr ([2 x i8], [2 x i8]* @g, i32 0, i32 1)`)",
      "    LD :: (load 4 from `ptr getelementptr ([2 x i8], ptr @g, i32 0, i32 1)`)",
    ],
    ["    ; CHECK: (load 4 from `i32* bitcast (i8* @g to i32*)` + 4)", "    ; CHECK: (load 4 from @g + 4)"],
  ])("%s", (before, after) => changes(lines("---", before), lines("---", after), {}, "a.mir"));

  test("the rest of a body stays", () => {
    stays(
      lines("# A float* argument.", "---", "body: |", '  INLINEASM &"mov `i8*`; i8*", 1 /* attdialect */'),
      {},
      "a.mir",
    );
  });
});

describe("check comments in C", () => {
  const RUN = "// RUN: %clang_cc1 -emit-llvm %s -o - | FileCheck %s";

  test.each(["a.c", "a.cpp", "a.cl", "a.cu", "a.m", "a.mm"])("%s", (path) => {
    const text = (type) =>
      lines(
        RUN,
        `char q = '"'; int n = 1'000; // CHECK: ret ${type} %p`,
        "/* CHECK-NEXT: ret",
        `   CHECK-SAME: ${type} %p */`,
        'char *s = "// CHECK: ret float* %p";',
      );
    changes(text("float*"), text("ptr"), {}, path);
  });

  test("may check a file that an earlier command wrote", () => {
    const text = (type) =>
      lines(
        "// RUN: %clang_cc1 -emit-llvm %s -o %t",
        "// RUN: FileCheck %s < %t",
        `// CHECK: (${type} {{[^,]*}} %this)`,
      );
    changes(text("[[T]]*"), text("ptr"), {}, "a.cpp");
  });

  test("that print source stay", () => {
    stays(
      lines("// RUN: %clang_cc1 -ast-print %s | FileCheck %s", "// CHECK: void f(float* a, i32* b, half*)"),
      {},
      "a.c",
    );
  });

  test("other comments stay, even if they quote IR", () => stays(lines(RUN, "// %v = load i32, i32* %p"), {}, "a.c"));
});

describe("C++ literals", () => {
  test.each([
    [
      "a type across two literals",
      'f("declare void @f({ i8, " // one\n  "i32 }* %p)\\n");',
      'f("declare void @f(ptr" // one\n  " %p)\\n");',
    ],
    [
      "a copied name with quotes",
      String.raw`f("declare void @f(%\"a b\"* byval)");`,
      String.raw`f("declare void @f(ptr byval(%\"a b\"))");`,
    ],
    ["a typed value", 'f("i8* @g");', 'f("ptr @g");'],
    [
      "a module on one line",
      'f("declare void @llvm.va_end.p0i8(i8*) " "declare void @llvm.va_end.p0i32(i32*) " "define void @f() { ret void }");',
      'f("declare void @llvm.va_end.p0(ptr) " "" "define void @f() { ret void }");',
    ],
    ["a format string", 'printf("%%v = load i32, i32* %%p%d\\n", n);', 'printf("%%v = load i32, ptr %%p%d\\n", n);'],
  ])("%s", (_, before, after) => changes(before, after, {}, "a.cpp"));

  test("a placeholder is not dropped", () => {
    const source = 'printf("declare void @f(%s* %%p)", type);';
    const { text, manual } = run("a.cpp", source);
    expect([text, placesOf(manual)]).toEqual([source, ["1 ir-pointer-type"]]);
  });

  test("other strings stay in a file that has IR", () => {
    stays(
      lines('f("declare void @f()");', 'g("i8*", "llvm.memcpy.p0i8.p0i8.i64", "void f(float* a) { @end }");'),
      {},
      "a.cpp",
    );
  });
});
