import { describe, expect, test } from "vitest";
import { run } from "../support/migrate.js";
import { changes, lines, placesOf, stays } from "./support.js";

describe("intrinsic names", () => {
  test.each([
    [
      "a suffix that disagrees with the signature",
      "llvm.lifetime.start.p0i32(i64, i8*)",
      "llvm.lifetime.start.p0(i64, ptr)",
    ],
    ["a literal struct", "llvm.ssa.copy.p0sl_i32p0i8s({ i32, i8* }*)", "llvm.ssa.copy.p0(ptr)"],
    [
      "a pointer inside a literal struct",
      "llvm.ssa.copy.sl_p0i8i32s({ i8*, i32 })",
      "llvm.ssa.copy.sl_p0i32s({ ptr, i32 })",
    ],
    [
      "a struct name that looks like suffixes",
      "llvm.ptrmask.p0s_as.i8.bs.i64(%as.i8.b*, i64)",
      "llvm.ptrmask.p0.i64(ptr, i64)",
    ],
    ["a struct name that is never closed", "llvm.ptrmask.p0s_node.i64(%node*, i64)", "llvm.ptrmask.p0.i64(ptr, i64)"],
    [
      "a fork's intrinsic that spells its types",
      "llvm.fork.ld.v4f32.p2v4f32(<4 x float> addrspace(2)*)",
      "llvm.fork.ld.v4f32.p2(ptr addrspace(2))",
    ],
    ["a fork's intrinsic that only looks mangled", "llvm.fork.mul.p0i8(i32*)", "llvm.fork.mul.p0i8(ptr)"],
    ["a name with `p1` in it", "llvm.amdgcn.interp.p1.f16(i8*)", "llvm.amdgcn.interp.p1.f16(ptr)"],
    ["a quoted name", '"llvm.ssa.copy.p0s_a::bs"(%"a::b"*)', '"llvm.ssa.copy.p0"(ptr)'],
  ])("%s", (_, before, after) => changes(`declare void @${before}`, `declare void @${after}`));

  test.each([
    ["@llvm.memcpy.p0i8.p0i8.i{{32|64}}(", "@llvm.memcpy.p0.p0.i{{32|64}}("],
    ["@llvm.memcpy.p{{[0-9]}}i8.{{.*}}", "@llvm.memcpy.p{{[0-9]}}.{{.*}}"],
    ["@llvm.lifetime.end.p0i8{{.*}}", "@llvm.lifetime.end.p0{{.*}}"],
    ["@llvm.lifetime.end.p0i", "@llvm.lifetime.end.p0"],
    ["@llvm.masked.load.v2i8.p0{{.*}}", "@llvm.masked.load.v2i8.p0{{.*}}"],
  ])("the check %s", (before, after) => changes(`; CHECK: ${before}`, `; CHECK: ${after}`));

  test("a check follows the declaration of a fork's intrinsic", () => {
    changes(
      lines("; CHECK: @llvm.fork.p0i8", "declare void @llvm.fork.p0i8(i8*)"),
      lines("; CHECK: @llvm.fork.p0", "declare void @llvm.fork.p0(ptr)"),
    );
  });

  test("a typed declaration merges with an opaque one, and leaves its comment", () => {
    changes(
      lines(
        "declare void @llvm.va_end.p0(ptr)",
        "declare void @llvm.va_end.p0i8(i8*",
        ") nounwind ; why",
        "declare void @llvm.va_end.p0i16(i16*)",
        "  nounwind",
      ),
      lines("declare void @llvm.va_end.p0(ptr)", "; why"),
    );
  });

  test("the parts of a split file do not merge", () => {
    const part = (type, name) => lines(`;--- ${name}.ll`, `declare void @llvm.va_end.p0${type}`);
    changes(part("i8(i8*)", "a") + part("i8(i8*)", "b"), part("(ptr)", "a") + part("(ptr)", "b"));
  });

  test("declarations of different types do not merge", () => {
    const { text, manual } = run(
      "a.ll",
      lines("declare void @llvm.va_end.p0i8(i8*)", "declare void @llvm.va_end.p0i32(i32*, i1)"),
    );
    expect(text).toBe(lines("declare void @llvm.va_end.p0(ptr)", "declare void @llvm.va_end.p0i32(ptr, i1)"));
    expect(placesOf(manual)).toEqual(["2 ir-intrinsic-name"]);
  });

  test("a name that a suppressed line uses stays everywhere", () => {
    const call = "call void @llvm.va_end.p0i8(i8* %p) ; opaquify-ignore";
    const { notes } = changes(
      lines("declare void @llvm.va_end.p0i8(i8*)", call),
      lines("declare void @llvm.va_end.p0i8(ptr)", call),
    );
    expect(placesOf(notes)).toEqual(["1 ir-intrinsic-name"]);
  });
});

describe("attributes that take the pointee", () => {
  test.each([
    [
      "call void @f(%T* align 4 dereferenceable(8) byval %p)",
      "call void @f(ptr align 4 dereferenceable(8) byval(%T) %p)",
    ],
    [
      'call void asm "", "*m"(i32* nonnull align 4 %p)',
      'call void asm "", "*m"(ptr nonnull elementtype(i32) align 4 %p)',
    ],
    ['call void asm "", "*m"(i32*%p)', 'call void asm "", "*m"(ptr elementtype(i32) %p)'],
    [
      'call void asm "",\n  "r,=*m"(i8* %a,\n  i8** %b)',
      'call void asm "",\n  "r,=*m"(ptr %a,\n  ptr elementtype(ptr) %b)',
    ],
    ['call void asm "", "*m"(i32* elementtype(i32) %p)', 'call void asm "", "*m"(ptr elementtype(i32) %p)'],
    ["call i64 @llvm.aarch64.ldxr.p0i16(ptr %p)", "call i64 @llvm.aarch64.ldxr.p0(ptr elementtype(i16) %p)"],
    ["call i32 @llvm.arm.strexd(i32 0, i32 0, i8* %p)", "call i32 @llvm.arm.strexd(i32 0, i32 0, ptr %p)"],
    [
      '; CHECK: asm "", "=*m,r[[REST]](i32* @a, i8* @b)',
      '; CHECK: asm "", "=*m,r[[REST]](ptr elementtype(i32) @a, ptr @b)',
    ],
    ["; CHECK: @f(%T* sret{{.*}} %p, %T* byval", "; CHECK: @f(ptr sret{{.*}} %p, ptr byval"],
    [
      'callbr void asm "", "=*m,X,~{cc}"(i8* %p, i8* blockaddress(@f, %b))\n  to label %a [label %b]',
      'callbr void asm "", "=*m,!X,~{cc}"(ptr elementtype(i8) %p)\n  to label %a [label %b]',
    ],
  ])("%j", (before, after) => changes(before, after));

  test.each([
    ["declare void @f(ptr byval)", "ir-attribute-type"],
    ['call void asm "", "*m"(ptr %p)', "ir-element-type"],
    ["call ptr @llvm.preserve.array.access.index.p0i8.p0a4i8(ptr %p)", "ir-element-type"],
  ])("%s has lost it, and stays", (line, rule) => {
    const { text, manual } = run("a.ll", line);
    expect([text, placesOf(manual)]).toEqual([line, [`1 ${rule}`]]);
  });

  test.each([
    ["declare void @f(i8* byval, i16*)", "declare void @f(i8* byval, ptr)", "ir-attribute-type"],
    ['call void asm "", "*m,r"(i8* %p, i16* %q)', 'call void asm "", "*m,r"(i8* %p, ptr %q)', "ir-element-type"],
    ["%v = load i32* %p", "%v = load i32* %p", "ir-explicit-type"],
    ["declare void @llvm.fork.p0i8(i8*)", "declare void @llvm.fork.p0i8(i8*)", "ir-intrinsic-name"],
  ])("%s keeps the pointee while the rule that needs it is off", (before, after, rule) => {
    expect(placesOf(changes(before, after, { ignore: [rule] }).notes)).toEqual(["1 ir-pointer-type"]);
  });

  test("names that look like attributes stay", () =>
    stays(lines("sret:", "  %byval = alloca inalloca i32", "  br label %sret")));
});

describe("constants", () => {
  test.each([
    ["call void bitcast (void (i8)* @f to void ()*)()", "call void @f()"],
    ["@a = alias i8, bitcast (i32 addrspace(1)* @g to i8 addrspace(1)*)", "@a = alias i8, ptr addrspace(1) @g"],
    ["@a = alias i8, getelementptr ([2 x i8], [2 x i8]* @g, i32 0, i32 0)", "@a = alias i8, ptr @g"],
    [
      "@a = alias i8, bitcast (i32* getelementptr (i32, i32* @g, i32 1) to i8*)",
      "@a = alias i8, getelementptr (i32, ptr @g, i32 1)",
    ],
    ["ret i8* bitcast (i32* getelementptr (%T, %T* bitcast (i8* @g to %T*), i32 0, i32 0) to i8*)", "ret ptr @g"],
    ["ret ptr bitcast (ptr @g to ptr)", "ret ptr @g"],
    ["; CHECK: ret i8* bitcast ({{.*}} @g to i8*)", "; CHECK: ret ptr @g"],
    ["; CHECK: store i8* bitcast (i32* @[[G:.+]] to i8*)", "; CHECK: store ptr @[[G:[^,)]+]]"],
    ["; CHECK: ret i8* bitcast (i32* @[[G]] to i8*", "; CHECK: ret ptr @[[G]]"],
    ["; CHECK: ret i8* getelementptr inbounds ({{.*}} @s, i{{32|64}} 0, i{{32|64}} 0)", "; CHECK: ret ptr @s"],
  ])("%s folds", (before, after) => changes(before, after));

  test.each([
    "ret i8* getelementptr (%T, %T* @g, i32 0, inrange i32 0)",
    "ret <2 x i8*> getelementptr (i8, i8* @g, <2 x i64> zeroinitializer)",
    "ret <1 x i8*> bitcast (i8* @g to <1 x i8*>)",
    "ret i8* inttoptr (i64 bitcast (double 0.0 to i64) to i8*)",
  ])("%s does not", (line) => changes(line, line.replace(/(i8|%T)\*/g, "ptr")));

  test("an opaque test of the folding stays", () => stays("ret ptr getelementptr ([2 x i8], ptr @g, i32 0, i32 0)"));
});
