import { describe, expect, test } from "vitest";
import { run } from "../support/migrate.js";
import { changes, lines, OPT, placesOf } from "./support.js";

const DROP = { dropIrCasts: true };
const fn = (...body) => lines("define void @f(ptr %p) {", ...body.map((line) => `  ${line}`), "  ret void", "}");
const CAST = "%c = bitcast ptr %p to ptr";

describe("cast instructions", () => {
  test("stay without the option", () => changes(fn(CAST), fn(CAST)));

  test("go, through chains and with their metadata, but not with their comments", () => {
    changes(
      fn(
        "%a = bitcast i8* %p to i32*, !dbg !1 ; why",
        '%"b" = bitcast i32* %a to i8* ; <i8*> [#uses=1]',
        "call void @g(i8*%b, metadata i32* %a)",
      ),
      fn("; why", "call void @g(ptr %p, metadata ptr %p)"),
      DROP,
    );
  });

  test("take no broken attachment with them", () => {
    changes(fn("%c = bitcast i8* %p to i8*", ", ! i8*"), fn(", ! ptr"), DROP);
  });

  test("leave a constant operand, folded", () => {
    changes(
      fn("%a = bitcast i32* bitcast (i8* @g to i32*) to i8*", "store i8 0, i8* %a"),
      fn("store i8 0, ptr @g"),
      DROP,
    );
  });

  test("renumber values, blocks and their comments, but not types", () => {
    const test = (cast, n) =>
      lines(
        "%3 = type { i32 }",
        "define void @f(ptr %0) {",
        ...cast,
        `  br label %${n}`,
        `${n}:  ; preds = %1, %${n}`,
        `  %${n + 1} = load %3, ptr %${cast.length > 0 ? 2 : 0}`,
        `  call void @g(%3 %${n + 1}, { i8, %3 } undef)`,
        `  br label %${n}`,
        "}",
      );
    changes(test(["  %2 = bitcast ptr %0 to ptr"], 3), test([], 2), DROP);
  });

  test.each([
    "%c = bitcast <2 x i32> %v to i64",
    "%c = bitcast ptr %p to <1 x ptr>",
    "%c = addrspacecast ptr %p to ptr addrspace(1)",
    "%c = bitcast ptr %c to ptr",
    `${CAST} ; opaquify-ignore`,
  ])("%s stays", (line) => changes(fn(line), fn(line), DROP));

  test.each([
    ["uselistorder", "a.ll", fn(CAST, "uselistorder ptr %p, { 1, 0 }")],
    ["a numbered block's address", "a.ll", `@a = global ptr blockaddress(@f, %2)\n${fn("%1 = bitcast ptr %p to ptr")}`],
    ["a placeholder", "a.cpp", `printf(R"(${fn(CAST.replaceAll("%", "%%"), "%s")})", rest);`],
    ["a suppressed use", "a.ll", fn(CAST, "store i8 0, ptr %c ; opaquify-ignore")],
    ["a check of some cast", "a.ll", `${OPT}\n; CHECK: bitcast\n${fn(CAST)}`],
    [
      "a MIR body",
      "a.mir",
      `--- |\n${fn(CAST).replace(/^(?=.)/gm, "  ")}...\n---\nname: f\nbody: |\n  LD :: (load 4 from %ir.c)\n`,
    ],
  ])("stay because of %s, with a note", (_, path, text) => {
    expect(changes(text, text, DROP, path).notes.map(({ rule }) => rule)).toContain("ir-cast-instruction");
  });
});

describe("the checks of deleted casts", () => {
  const checked = (checks, ...body) =>
    lines(OPT, "; CHECK-LABEL: @f(", ...checks.map((check) => `; CHECK${check}`)) + fn(...body);
  const becomes = (before, after) => changes(checked(before, CAST), checked(after), DROP);

  test("go, and their variable becomes the operand", () => {
    const { notes } = becomes(
      ["-NEXT: [[C:%.*]] = bitcast i8* [[P:%.*]] to i32*", "-NEXT: load i32, i32* [[C]],", "-NEXT: ret i32* [[C]]"],
      ["-NEXT: load i32, ptr [[P:%.*]],", "-NEXT: ret ptr [[P]]"],
    );
    expect(notes).toEqual([]);
  });

  test("hand their freedom to skip lines to a -NEXT", () => {
    becomes([": %[[C:.*]] = bitcast i8* %p to i32*", "-NEXT: ret i32* %[[C]]"], [": ret ptr %p"]);
  });

  test("keep the uses of an unnamed operand tied together", () => {
    becomes(
      [": [[C:%.*]] = bitcast i8* {{%.*}} to i32*", ": @g(i32* [[C]])", ": @h(i32* [[C]])"],
      [": @g(ptr [[C:%.*]])", ": @h(ptr [[C]])"],
    );
  });

  test("renumber the values that checks name", () => {
    becomes(
      [": %1 = bitcast i8* %p to i32*", ": %2 = load i32, i32* %1", ": ret i32 %2"],
      [": %1 = load i32, ptr %p", ": ret i32 %1"],
    );
  });

  test("follow a cast that only the input names", () => {
    becomes([": phi i8* [ %c, %entry ]", "-NOT: ret i8* %c"], [": phi ptr [ %p, %entry ]", "-NOT: ret ptr %p"]);
  });

  test.each([
    ["it is negative", ["-NOT: bitcast ptr %p to ptr"]],
    ["it matches more", [": bitcast ptr %p to ptr", "-SAME: !dbg"]],
    [
      "its operand's variable is defined again",
      [": [[C:%.*]] = bitcast ptr [[P]] to ptr", ": [[P:%.*]] = alloca", ": ret ptr [[C]]"],
    ],
  ])("stay if %s", (_, checks) => becomes(checks, checks));

  test("stay if two runs disagree about a line that they share", () => {
    const text = lines(
      "; RUN: opt -S %s | FileCheck %s --check-prefixes=A,ALL",
      "; RUN: opt -S %s | FileCheck %s --check-prefixes=B,ALL",
      "; A: @f(",
      "; A: [[C:%.*]] = bitcast ptr %p to ptr",
      "; B: [[C:%.*]] = alloca",
      "; ALL: ret ptr [[C]]",
    );
    changes(text, text, DROP);
  });

  test("the last check of a prefix stays, with a note", () => {
    expect(placesOf(run("a.ll", lines(OPT, "; CHECK: bitcast i8* %p to i32*"), DROP).notes)).toEqual([
      "2 ir-stale-check",
    ]);
  });

  test("registers in assembly are not values", () => {
    const head = lines("; RUN: llc < %s | FileCheck %s", "; CHECK: mov %c, %eax");
    changes(head + fn(CAST), head + fn(), DROP);
  });
});
