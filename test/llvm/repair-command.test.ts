import { expect, test } from "vitest";
import rule from "../../rules/repair/repair-check.js";
import { lines } from "../repair/support.js";
import { folder, TYPED } from "../support/command.js";

const bin = (release) => `/usr/lib/llvm-${release}/bin`;
const REPAIR = ["--repair-checks", bin(15)];
const { before, after } = rule.example;

const ONLY_A_CAST = lines(
  "; RUN: opt -S -passes=instcombine %s | FileCheck %s",
  "; CHECK: call void @g(i8* null)",
  "declare void @g(i8*)",
  "define void @f() {",
  "  call void bitcast (void (i8*)* @g to void (i32*)*)(i32* null)",
  "  ret void",
  "}",
);

test("a dry run prints the repair, --write makes it, and a second run changes nothing", () => {
  const project = folder({
    "repaired.ll": before,
    "passing.ll":
      lines("; RUN: llvm-as < %s > %t && llvm-dis %t -o - \\", "; RUN:  | FileCheck %s", "; CHECK: @f(i8*)") + TYPED,
    "left.ll": ONLY_A_CAST,
    "grep.ll": lines("; RUN: opt -S %s | grep declare") + TYPED,
    "no-test.ll": TYPED,
  });
  const dry = project.opaquify(REPAIR);
  expect(dry.stdout).toContain("+; CHECK: store i8 2, ptr %p\n");
  expect(dry.stderr).toContain("1 passing, 1 repaired, 1 left for a person, 1 not runnable.");
  expect(dry.stderr).toMatch(/left\.ll:1:.* manual: .* even if `opt` runs no pass/);
  expect(dry.stderr).not.toContain("ir-stale-check");
  expect(project.read("repaired.ll")).toBe(before);
  expect(project.opaquify([...REPAIR, "--jobs", "1"]).stdout).toBe(dry.stdout);

  expect(project.opaquify([...REPAIR, "--write"]).code).toBe(1);
  expect(project.read("repaired.ll")).toBe(after);
  expect(project.opaquify(REPAIR)).toMatchObject({ code: 0, stdout: "" });
});

test.each([
  ["CRLF", (text) => Buffer.from(text.replaceAll("\n", "\r\n"))],
  ["a byte order mark", (text) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
])("a test saved with %s is repaired alike", (_, saved) => {
  const project = folder({ "a.ll": saved(before) });
  expect(project.opaquify([...REPAIR, "--write"]).code).toBe(0);
  expect(project.bytes("a.ll")).toEqual(saved(after));
});

test("--repair-base repairs a test that is migrated already", () => {
  const project = folder({ "t/a.ll": before });
  project.git("init", "--quiet");
  project.git("add", ".");
  project.git("-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "--quiet", "--message=Typed");
  project.opaquify(["--write"]);
  expect(project.opaquify([...REPAIR, "--repair-base", "nothing"])).toMatchObject({ code: 2, stdout: "" });
  const repair = () => project.opaquify([...REPAIR, "--repair-base", "HEAD", "--write"], { cwd: "t" }).stderr;
  expect(repair()).toContain("0 passing, 1 repaired");
  expect(project.read("t/a.ll")).toBe(after);
  expect(repair()).toContain("1 passing, 0 repaired");
});

test("--typed-tools names an older release; with no typed mode, nothing is repaired", () => {
  const project = folder({ "a.ll": before });
  const { stderr, stdout } = project.opaquify(["--repair-checks", bin(22)]);
  expect(stderr).toMatch(/No check is repaired: .* no mode with typed pointers\. .*--typed-tools/);
  expect(stdout).toContain("+; CHECK: [[C:%.*]] = bitcast ptr %p to ptr");
  expect(project.opaquify(["--repair-checks", bin(22), "--typed-tools", bin(13), "--write"]).code).toBe(0);
  expect(project.read("a.ll")).toBe(after);
});

test("a suppressed line is not repaired, and nor is the rest of its test", () => {
  const text = before.replace("; CHECK-NEXT", "; opaquify-ignore-next-line repair-check\n; CHECK-NEXT");
  const { stdout, stderr } = folder({ "a.ll": text }).opaquify(REPAIR);
  expect(stdout).toContain("+; CHECK: [[C:%.*]] = bitcast ptr %p to ptr");
  expect(stderr).toContain("a line that would have to change is suppressed");
  expect(stderr).not.toContain("unused-suppression");
});
