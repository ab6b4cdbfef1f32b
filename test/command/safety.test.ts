import { chmodSync, chownSync, statSync, truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CLI, cpp, folder, HONOURS_MODES, manyFiles, OPAQUE, TYPED } from "../support/command.js";
import { sabotagedCommand } from "../support/sabotaged-build.js";

const cli = await sabotagedCommand();

describe("nothing is lost", () => {
  test("a write keeps the mode, and a file without edits is not touched", () => {
    const dir = folder({ "a.ll": TYPED, "done.ll": OPAQUE });
    chmodSync(dir.path("a.ll"), 0o776);
    const { ino, mtimeMs } = statSync(dir.path("done.ll"));
    dir.opaquify(["--write"]);
    expect([dir.read("a.ll"), statSync(dir.path("a.ll")).mode & 0o777]).toEqual([OPAQUE, 0o776]);
    expect(statSync(dir.path("done.ll"))).toMatchObject({ ino, mtimeMs });
  });

  test.runIf(process.getuid() === 0)("a write by root keeps the owner", () => {
    const dir = folder({ "a.ll": TYPED });
    chownSync(dir.path("a.ll"), 1234, 5678);
    expect(dir.opaquify(["--write"]).code).toBe(0);
    expect(statSync(dir.path("a.ll"))).toMatchObject({ uid: 1234, gid: 5678 });
  });

  test("a read-only file stays", () => {
    const dir = folder({ "a.ll": TYPED, "b.ll": TYPED });
    chmodSync(dir.path("a.ll"), 0o444);
    const { code, stderr } = dir.opaquify(["--write"], { preload: HONOURS_MODES });
    expect(stderr).toContain("a.ll: error: cannot write: the file is read-only");
    expect(stderr).toContain("1 file changed, 1 error");
    expect([code, dir.read("a.ll"), dir.read("b.ll")]).toEqual([2, TYPED, OPAQUE]);
  });

  test("a write that runs out of room leaves the old file", () => {
    const big = TYPED.repeat(1000);
    const dir = folder({ "big.ll": big, "small.ll": TYPED });
    const { code, stderr } = dir.exec("sh", ["-c", 'ulimit -f 2; exec "$0" "$1" --write', process.execPath, CLI]);
    expect(stderr).toContain("big.ll: error: cannot write: file too large");
    expect([code, dir.read("big.ll") === big, dir.read("small.ll"), dir.temporaries()]).toEqual([2, true, OPAQUE, []]);
  });

  test.each([
    ["SIGINT", 2, [OPAQUE]],
    ["SIGTERM", 2, [OPAQUE]],
    ["SIGINT", 2000, [OPAQUE, TYPED]],
  ])("%s in the middle of a write ends a run of %d files with each whole", (signal, count, states) => {
    const files = manyFiles(count);
    const dir = folder(files);
    const preload = `const fs = require("fs"), real = fs.fchmodSync;
      fs.fchmodSync = (...args) => { process.kill(process.pid, "${signal}"); real(...args); };`;
    expect(dir.opaquify(["--write"], { preload }).signal).toBe(signal);
    expect(new Set(Object.keys(files).map(dir.read))).toEqual(new Set(states));
    expect(dir.temporaries()).toEqual([]);
  });

  test.each([2, 250])("Ctrl-C ends a run of %d files even while a rule hangs", (count) => {
    const dir = folder({ "a.ll": "; HANG\n", ...manyFiles(count) });
    expect(dir.opaquify(["--write"], { cli })).toMatchObject({ signal: "SIGINT", stderr: "" });
  });

  test.each(["a.ll", "a.cpp"])("%s is not overwritten if it changed since it was read", (name) => {
    const dir = folder({ [name]: "; MEDDLE\n" });
    const { errors } = dir.report(["--write"], { cli });
    expect(errors).toEqual([{ path: name, message: "cannot write: the file changed since it was read" }]);
    expect([dir.read(name), dir.temporaries()]).toEqual(["; MEDDLE\n; saved meanwhile\n", []]);
  });

  test("a file with conflict markers is skipped", () => {
    const text = `<<<<<<< HEAD\r\n${TYPED}=======\r\n${OPAQUE}>>>>>>> topic\r\n`;
    const dir = folder({ "a.ll": text, "b.ll": `; <<<<<<< no marker\n; =======\n; >>>>>>>\n${TYPED}` });
    const { code, stderr } = dir.opaquify(["--write"]);
    expect(stderr).toContain("a.ll: skipped: it has conflict markers");
    expect([code, dir.read("a.ll"), dir.read("b.ll").endsWith(OPAQUE)]).toEqual([1, text, true]);
  });
});

describe("a bug of ours costs one file", () => {
  test.each([
    ["THROW", "internal error in rule throwing-rule: "],
    ["OVERLAP", "internal error in rule second-rule: its edit overlaps one by first-rule"],
    ["ENDLESS", "internal error in rule endless-rule: its edits do not settle"],
    ["BREAK", "internal error in rule breaking-rule: its edit leaves a syntax error"],
  ])("%s", (word, message) => {
    const text = `; ${word}\n${TYPED}`;
    const dir = folder({ "a.ll": text, "b.ll": TYPED });
    const { code, stderr } = dir.opaquify(["--write"], { cli });
    expect(stderr).toContain(`a.ll: error: ${message}`);
    expect([code, dir.read("a.ll"), dir.read("b.ll")]).toEqual([2, text, OPAQUE]);
  });

  test.each([
    ["DIE", "1", "its thread was stopped"],
    ["DIE", "3", "its thread was stopped"],
    ["HOG", "2", "out of memory"],
  ])("a worker that is killed: %s with --jobs %s", (word, jobs, cause) => {
    const text = `; ${word}\n${TYPED}`;
    const dir = folder({ ...manyFiles(), "many/1100.ll": text, "many/1249.ll": text });
    const { errors, summary } = dir.report(["--write", "--jobs", jobs], {
      cli,
      env: { NODE_OPTIONS: "--max-old-space-size=64" },
    });
    expect(errors).toEqual(
      ["many/1100.ll", "many/1249.ll"].map((path) => ({ path, message: `internal error: ${cause}` })),
    );
    expect([summary.changed, dir.read("many/1100.ll"), dir.read("many/1101.ll"), dir.temporaries()]).toEqual([
      248,
      text,
      OPAQUE,
      [],
    ]);
  });
});

describe("limits", () => {
  test.each([
    ["a.ll", 400],
    ["a.cpp", 16],
    ["a.ts", 16],
  ])("%s past %d MB is refused", (name, limit) => {
    const dir = folder({ [name]: TYPED, "b.ll": TYPED });
    truncateSync(dir.path(name), limit * 2 ** 20 + 1);
    const { errors, summary } = dir.report();
    expect(errors).toEqual([{ path: name, message: expect.stringContaining(`limit of ${limit} MB`) }]);
    expect(summary.changed).toBe(1);
  });

  const NESTED = {
    "a.ll": (depth) => `@g = external global ${"[1 x ".repeat(depth)}i8*${"]".repeat(depth)}\n`,
    "a.cpp": (depth) => cpp(`use(${"f(".repeat(depth)}B.getInt8PtrTy()${")".repeat(depth)});`),
    "b.cpp": (depth) => cpp(`${"{".repeat(depth)} use(B.getInt8PtrTy()); ${"}".repeat(depth)}`),
  };

  test.each(Object.keys(NESTED))("%s is migrated 990 levels deep, and refused far past 1,000", (name) => {
    expect(folder({ [name]: NESTED[name](990) }).report().summary).toMatchObject({ changed: 1, errors: 0 });
    expect(folder({ [name]: NESTED[name](20_000) }).report().errors).toEqual([
      { path: name, message: expect.stringContaining("limit of 1,000 levels") },
    ]);
  });
});

describe("threads", () => {
  const threadOf = (files) =>
    folder({ "a.ll": "; THREAD\n", ...files }).report([], { cli }).files[0].findings[0].message;

  test("a small run starts none, and a large one does", () => {
    expect([threadOf(manyFiles(5)), threadOf(manyFiles())]).toEqual(["main", "worker"]);
  });

  test.each([[[]], [["--format", "json"]], [["--format", "sarif"]]])("output does not depend on --jobs: %j", (args) => {
    const slow = { "a.ll": TYPED.repeat(5000), "b.cpp": cpp("use(B.getInt8PtrTy());", "B.CreateLoad(P);") };
    const dir = folder({ ...slow, ...manyFiles(), "z.cpp": slow["b.cpp"] });
    const [one, four] = ["1", "4"].map((jobs) => dir.opaquify([...args, "--jobs", jobs]));
    expect(one.stdout).toContain("many/1249.ll");
    expect([four.code, four.stderr, four.bytes.equals(one.bytes)]).toEqual([1, one.stderr, true]);
  });
});
