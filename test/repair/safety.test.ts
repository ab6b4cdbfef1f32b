import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { repairTest } from "../../src/repair/repair.js";
import { openToolchain } from "../../src/repair/toolchain.js";
import { AS_TERMINAL, CLI, OPAQUE, TYPED } from "../support/command.js";
import { lines, withTools } from "./support.js";

const PLAIN = "; RUN: opt %s | FileCheck %s";
const messagesOf = (report) =>
  report.files.flatMap(({ findings }) =>
    findings.filter(({ rule }) => rule === "repair-check").map(({ message }) => message),
  );

test("a hostile RUN line runs nothing, not even the lines before it", () => {
  const project = withTools({});
  const out = project.path("out");
  const far = `${"../".repeat(40)}${out}`;
  const hostile = [
    [`touch ${out}`, "not one of the LLVM tools"],
    [`opt %s; sh -c 'touch ${out}'`, "not one of the LLVM tools"],
    [`${project.path("bin/opt")} %s`, "not one of the LLVM tools"],
    ["../bin/opt %s", "not one of the LLVM tools"],
    ["not not lli %s", "not one of the LLVM tools"],
    ["env LD_PRELOAD=a.so opt %s", "not one of the LLVM tools"],
    ["llvm-reduce --test=opt %s", "not one of the LLVM tools"],
    [`opt $(touch ${out})`, "only a shell"],
    [`opt \`touch ${out}\``, "only a shell"],
    [`opt %s > ${out}`, "outside the scratch"],
    [`opt %s 2>> %t/${far}`, "outside the scratch"],
    [`opt %s -o ${out}`, "outside the scratch"],
    [`opt %s -o${out}`, "outside the scratch"],
    [`opt %s -o %S/${far}`, "outside the scratch"],
    [`opt %s -pass-remarks-output=${far}`, "outside the scratch"],
    [`opt %s -o=../a=b/../../out`, "outside the scratch"],
    [`opt %s -passes='print<file=${out}>'`, "outside the scratch"],
    [`FileCheck %s < ${project.path("calls")}`, "outside the scratch"],
    ["opt @%S/arguments.txt", "may run a program"],
    ["opt -exec-on-ir-change=tool %s", "may run a program"],
    ["opt -print-changed=diff %s", "may run a program"],
    ["opt -passes=verify,view-cfg %s", "may run a program"],
    ["opt -dot-cfg %s", "may run a program"],
    ["opt -insert-gcov-profiling %s", "may run a program"],
    ["opt -load %S/Pass.so %s", "no --allow-plugin"],
    ["opt --load-pass-plugin=%shlibdir/Pass%shlibext %s", "no --allow-plugin"],
    ["opt %{flags} %s", "configuration defines"],
  ];
  for (const [index, [line]] of hostile.entries())
    project.put(`${100 + index}.ll`, lines(PLAIN, `; RUN: ${line}`) + TYPED);
  const messages = messagesOf(project.report(["--repair-checks", "bin"]));
  expect(messages).toEqual(hostile.map(([, reason]) => expect.stringContaining(reason)));
  expect(project.calls()).toEqual([]);
  expect(existsSync(out)).toBe(false);
});

test("what a test writes beside itself stays in the scratch folder, which is removed", () => {
  const text = lines("; RUN: opt %s > %S/made.txt", "; RUN: opt %s > %s") + TYPED;
  const project = withTools({ "a (1).ll": text }, { opt: "echo overwritten" });
  mkdirSync(project.path("tmp"));
  const { stderr } = project.opaquify(["--repair-checks", "bin"], { env: { TMPDIR: project.path("tmp") } });
  expect(stderr).toContain("1 passing");
  expect([project.read("a (1).ll"), existsSync(project.path("made.txt"))]).toEqual([text, false]);
  expect(readdirSync(project.path("tmp"))).toEqual([]);
});

test("a test reads its inputs in each mode's form, and nothing through a link out of the checkout", () => {
  const project = withTools(
    {
      "top/t/a.ll": lines("; RUN: opt < %S/../b.ll") + TYPED,
      "top/b.ll": TYPED,
      "top/c.ll": lines("; RUN: opt < %S/link") + TYPED,
      "top/opaquify.json": {},
      secret: "",
    },
    { opt: `read -r line; echo "$line" >> "\${0%/*}/../seen"` },
  );
  symlinkSync("../secret", project.path("top/link"));
  const report = project.report(["--repair-checks", "../bin", "--write"], { cwd: "top" });
  expect(project.read("seen")).toBe(TYPED + OPAQUE);
  expect(messagesOf(report)).toEqual([expect.stringContaining("cannot be opened")]);
});

test("a pass whose name starts with `load` is no plugin", () => {
  const project = withTools({ "a.ll": lines("; RUN: opt -load-store-vectorizer %s") + TYPED });
  expect(project.opaquify(["--repair-checks", "bin"]).stderr).toContain("1 passing");
});

test("a plugin that is allowed is loaded from where the user says", () => {
  const project = withTools({
    "a.ll": lines("; RUN: opt -load %shlibdir/Pass%shlibext %s") + TYPED,
    "old/Pass.so": "",
    "new/Pass.so": "",
  });
  project.opaquify(["--repair-checks", "bin", "--allow-plugin", "old/Pass.so", "--allow-plugin", "new/Pass.so"]);
  expect(project.calls()).toEqual([
    `opt -opaque-pointers=0 -load=${project.path("old/Pass.so")} ../src/a.ll`,
    `opt -opaque-pointers=1 -load=${project.path("new/Pass.so")} ../src/a.ll`,
  ]);
});

describe.each([
  ["hangs", "exec /bin/sleep 100", "ran for more than 0.5 s"],
  ["crashes", "kill -SEGV $$", "`opt` crashes"],
  ["floods its output", "exec /usr/bin/yes", "wrote more than 1 MB"],
  ["floods a file", "exec /usr/bin/yes > flood", "wrote more than 1 MB"],
])("a tool that %s", (_, script, reason) => {
  test.each([
    [0, "notRunnable"],
    [1, "left"],
  ])("with -opaque-pointers=%d leaves the test %s", async (mode, kind) => {
    const project = withTools({}, { opt: `[ "$1" = -opaque-pointers=${mode} ] || exit 0\n${script}` });
    const chosen = await openToolchain({ tools: project.path("bin"), plugins: [] }, new AbortController().signal);
    const limits = { seconds: reason.startsWith("ran") ? 0.5 : 30, megabytes: 1 };
    const limited = mode === 0 ? { typed: { ...chosen.typed, limits } } : { opaque: { ...chosen.opaque, limits } };
    const of = (module) => ({ path: "a.ll", text: lines(PLAIN) + module, readInput() {} });
    const verdict = await repairTest(of(TYPED), of(OPAQUE), { ...chosen, ...limited }, () => true);
    expect(verdict).toMatchObject({ kind, message: expect.stringContaining(reason) });
  });
});

test("a signal stops the tool, removes the scratch folder and writes nothing", async () => {
  const text = lines(PLAIN) + TYPED;
  const project = withTools({ "a.ll": text }, { opt: `echo $$ > "\${0%/*}/pid"; exec /bin/sleep 100` });
  mkdirSync(project.path("tmp"));
  const env = { ...process.env, TMPDIR: project.path("tmp") };
  const child = spawn(process.execPath, [CLI, "--write", "--repair-checks", "bin"], { cwd: project.path(), env });
  await vi.waitFor(() => expect(project.read("bin/pid")).toMatch(/\n/), 30_000);
  child.kill("SIGTERM");
  expect(await once(child, "exit")).toEqual([null, "SIGTERM"]);
  expect([project.read("a.ll"), readdirSync(project.path("tmp"))]).toEqual([text, []]);
  expect(() => process.kill(Number(project.read("bin/pid")), 0)).toThrow("ESRCH");
});

test.each([
  [["--repair-checks", "nowhere"], "cannot be run"],
  [["--repair-checks", "bin", "--allow-plugin", "Pass.so"], "there is no file"],
  [["--repair-checks", "bin", "--repair-base", "HEAD"], "in no git repository"],
  [["--typed-tools", "bin"], "needs --repair-checks"],
  [["--repair-checks", "bin", "-", "--stdin-filename", "a.ll"], "does not take"],
])("%j is wrong usage", (args, message) => {
  const project = withTools({ "a.ll": lines(PLAIN) + TYPED });
  expect(project.opaquify(args)).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test.each(["repairChecks", "typedTools", "allowPlugin", "repairBase"])("a configuration cannot set %s", (key) => {
  const project = withTools({ "a.ll": lines(PLAIN) + TYPED, "opaquify.json": { [key]: "bin" } });
  expect(project.opaquify()).toMatchObject({ code: 2, stderr: expect.stringContaining("is not a setting") });
  expect(project.calls()).toEqual([]);
});

test("a terminal shows progress while tests run", () => {
  const text = lines("; RUN: opt %s") + TYPED;
  const project = withTools(
    { "a.ll": text, "b.ll": text, "c.ll": text },
    { opt: 'case "$*" in *b.ll) /bin/sleep 0.6;; esac' },
  );
  const { stderr } = project.opaquify(["--repair-checks", "bin", "--jobs", "1"], { preload: AS_TERMINAL });
  expect(stderr).toMatch(/\r\[#+-+\] 2\/3 files/);
});
