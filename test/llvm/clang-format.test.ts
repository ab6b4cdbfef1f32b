import { expect, test } from "vitest";
import { cpp, folder } from "../support/command.js";

const STYLE = "BasedOnStyle: LLVM\nColumnLimit: 50\n";
const CHECK = "// CHECK: call void @a_name_that_is_far_too_long(i8* %first, i8* %second)";
const BEFORE = cpp("untouched( 1 );", "use(a < b && c,", "    B.getInt8PtrTy( ));", "untouched( 2 );");
const AFTER = cpp("untouched( 1 );", "use(a < b && c, B.getPtrTy());", "untouched( 2 );");

test.each(["\n", "\r\n"])("only changed lines are formatted, in the user's style, in the diff too: %j", (end) => {
  const saved = (text) => text.replaceAll("\n", end);
  const dir = folder({ ".clang-format": STYLE, "written.cpp": saved(BEFORE), "patched.cpp": saved(BEFORE) });
  expect(dir.opaquify(["--write", "--clang-format", "written.cpp"]).code).toBe(0);
  dir.exec("git", ["apply"], { input: dir.opaquify(["--clang-format"]).bytes });
  expect([dir.read("written.cpp"), dir.read("patched.cpp")]).toEqual([saved(AFTER), saved(AFTER)]);
});

test("a check comment is never reflowed", () => {
  const text = `// RUN: %clang_cc1 -emit-llvm %s -o - | FileCheck %s\n${CHECK}\n`;
  const dir = folder({ ".clang-format": STYLE, "a.c": text });
  dir.opaquify(["--write", "--clang-format"]);
  expect(dir.read("a.c")).toBe(text.replaceAll("i8*", "ptr"));
});

test("a style that clang-format rejects leaves the file as it was", () => {
  const dir = folder({ ".clang-format": "NoSuchKey: 1\n", "a.cpp": BEFORE });
  expect(dir.report(["--write", "--clang-format"]).errors).toEqual([
    { path: "a.cpp", message: expect.stringContaining("clang-format failed") },
  ]);
  expect(dir.read("a.cpp")).toBe(BEFORE);
});
