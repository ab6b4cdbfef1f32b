// What `record` does around the probes. test/llvm/trace.test.ts runs the probes themselves.
import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { folder } from "../support/command.js";
import { checkout } from "./support.js";

const SOURCE = 'void f(void) { LLVMBuildLoad(b, p, ""); }\n';

test("the command runs in a copy, which is gone afterwards", () => {
  const dir = checkout({ "lib/emit.c": SOURCE, "lib/data": "old", ".gitignore": "data" });
  dir.git("init", "--quiet");
  symlinkSync(dir.path("lib/data"), dir.path("lib/link"));
  const temporary = folder();
  const script = "cat data; echo new > link; cat data; grep -c opaquify_at emit.c; rm emit.c; touch made";
  const { stdout } = dir.record("out", script, { cwd: "lib", env: { TMPDIR: temporary.path() } });
  expect(stdout).toBe("oldnew\n1\nlib/emit.c:1: never reached: LLVMBuildLoad\n");
  expect([dir.read("lib/emit.c"), dir.read("lib/data"), existsSync(dir.path("lib/made"))]).toEqual([
    SOURCE,
    "old",
    false,
  ]);
  expect(readdirSync(temporary.path())).toEqual([]);
  expect(dir.read("lib/out")).not.toContain(dir.path());
});

test("a byte order mark stays first, and CRLF changes no site", () => {
  const dir = checkout({ "a.c": `\n${SOURCE}`, "b.c": `\ufeff\n${SOURCE}`.replaceAll("\n", "\r\n") });
  expect(dir.record("out", "head -c 11 b.c").stdout).toMatch(/^\ufeff#include/);
  const [clean, saved] = dir.sites("out");
  expect(saved).toEqual({ ...clean, path: "b.c" });
});

test("excluded files get no probes, and a site that can have none is listed", () => {
  const dir = checkout({
    "opaquify.json": { exclude: ["vendor"] },
    "vendor/a.c": SOURCE,
    "b.c": SOURCE,
    "pair.h": "#define TYPED(p) type_of(p), p\n",
    "c.c": 'void f(void) { LLVMBuildLoad2(b, TYPED(p), ""); }\n',
  });
  const { stdout } = dir.trace(["record", "--out", "out", "--exclude", "b.c", "--", "true"]);
  expect(stdout).toBe("c.c:1: not probed: LLVMBuildLoad2 has no probe: a macro or a pack gives its operands\n");
});

test("another repository in the checkout is named, since it gets no probes", () => {
  const dir = checkout({ "emit.c": SOURCE, "inner/emit.c": SOURCE, "vendor/emit.c": SOURCE });
  for (const repository of [".", "inner", "vendor"]) dir.git("init", "--quiet", repository);
  const { stderr } = dir.trace(["record", "--out", "out", "--exclude", "vendor", "--", "true"]);
  expect(dir.sites("out").map(({ path }) => path)).toEqual(["emit.c"]);
  expect(stderr.match(/\S+(?= has no probes: it is another repository)/g)).toEqual(["inner"]);
});

test("a build folder that points back at the sources is left out, and named", () => {
  const dir = checkout({ "emit.c": SOURCE });
  dir.put("build/CMakeCache.txt", `CMAKE_HOME_DIRECTORY:INTERNAL=${dir.path()}\n`);
  const { code, stderr } = dir.record("out", "test ! -e build");
  expect(code).toBe(2);
  expect(stderr).toContain("build was not copied: that build folder points back at the original sources");
  expect(stderr).not.toContain("exited");
});

test("an empty trace is kept, with its likely cause", () => {
  const dir = checkout({ "emit.c": SOURCE });
  const cause = (script) => {
    const { code, stderr } = dir.record("out", script);
    expect([code, dir.sites("out").length]).toEqual([2, 1]);
    return stderr;
  };
  expect(cause("true")).toContain("must build the project");
  expect(cause("exit 3")).toContain("exited with 3");
  expect(cause("kill -TERM $PPID; exec sleep 30")).toContain("ended by SIGTERM");
  expect(cause(`ls ${dir.path()}`)).toContain("The command names the original checkout");
  expect(cause(`echo ${dir.path()}-tools`)).toContain("must build the project");
  dir.put("Makefile", `VPATH = ${dir.path()}\n`);
  expect(cause("true")).toContain("Makefile names the original checkout");
});

test.each([
  [[], 'Say "record" or "compare"'],
  [["record", "--out", "t", "make"], 'a command after "--"'],
  [["record", "--", "make"], "needs --out"],
  [["record", "--otu", "t", "--", "make"], "Unknown option --otu"],
  [["record", "--out", "missing/t", "--", "echo", "ran"], "missing/t: cannot write"],
  [["record", "--out", "t", "--", "no-such-program"], 'cannot run "no-such-program"'],
  [["compare", "a"], "two traces"],
  [["compare", "--keep", "a", "b"], "compare does not take --keep"],
  [["compare", "--format", "sarif", "a", "b"], '--format takes "json"'],
  [["compare", "a", "b"], "a: cannot read"],
])("%j is an error", (args, message) => {
  expect(checkout().trace(args)).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
});
