import { chmodSync, cpSync, lstatSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI, folder, OPAQUE, TYPED } from "../support/command.js";

describe.each([
  ["in a repository", true],
  ["outside a repository", false],
])("%s", (_, isRepository) => {
  function tree(files) {
    const dir = folder(files);
    if (isRepository) dir.git("init", "-q");
    return dir;
  }

  test("a walk takes the known kinds, in upper case too, in order", () => {
    const dir = tree({ "b/z.LL": TYPED, "a.ll": TYPED, "notes.txt": TYPED, ".hidden/c.ll": TYPED });
    expect(dir.found()).toEqual([".hidden/c.ll", "a.ll", "b/z.LL"]);
  });

  test("a file that is reached twice is handled once", () => {
    const dir = tree({ "d/a.ll": TYPED });
    symlinkSync("d/a.ll", dir.path("link.ll"));
    symlinkSync("d", dir.path("alias"));
    const { summary, errors } = dir.report(["--write", "d/a.ll", "./d/../d/a.ll", "link.ll", "alias", "d", "."]);
    expect({ errors, ...summary }).toMatchObject({ errors: 0, files: 1, changed: 1, fixed: 1 });
  });

  test("a named link is written through, and stays a link", () => {
    const dir = tree({ "real.ll": TYPED });
    symlinkSync("real.ll", dir.path("link.ll"));
    expect(dir.opaquify(["--write", "link.ll"]).code).toBe(0);
    expect([lstatSync(dir.path("link.ll")).isSymbolicLink(), dir.read("real.ll")]).toEqual([true, OPAQUE]);
  });

  test("a walk follows no link out of the tree", () => {
    const dir = tree({ "inside/a.ll": TYPED, "outside/b.ll": TYPED });
    symlinkSync("../outside", dir.path("inside/directory"));
    symlinkSync("../outside/b.ll", dir.path("inside/file.ll"));
    const { skipped } = dir.report(["--write", "inside"]);
    expect(skipped).toEqual([{ path: "inside/file.ll", message: expect.stringContaining("out of the tree") }]);
    expect([dir.read("inside/a.ll"), dir.read("outside/b.ll")]).toEqual([OPAQUE, TYPED]);
  });

  test("odd entries neither hang nor fail a run", () => {
    const binary = Buffer.from(`\0\x01\n${TYPED}`);
    const dir = tree({
      "a.ll": TYPED,
      "empty.ll": "",
      "empty.cpp": "",
      "binary.ll": binary,
      "directory.ll/b.ll": TYPED,
    });
    symlinkSync("loop.ll", dir.path("loop.ll"));
    symlinkSync(".", dir.path("self"));
    symlinkSync("nowhere", dir.path("dangling.ll"));
    expect(dir.exec("mkfifo", ["fifo.ll"]).code).toBe(0);
    const { summary, skipped } = dir.report(["--write"]);
    expect(summary).toMatchObject({ changed: 2, errors: 0 });
    expect(skipped).toContainEqual({ path: "binary.ll", message: "a binary file" });
    expect(skipped).toContainEqual({ path: "dangling.ll", message: "a link that leads to no file" });
    expect(dir.bytes("binary.ll")).toEqual(binary);
    expect(dir.report(["fifo.ll", "loop.ll", "dangling.ll"]).errors.map(({ path }) => path)).toEqual([
      "fifo.ll",
      "loop.ll",
      "dangling.ll",
    ]);
  });

  test("node_modules is skipped unless it is named", () => {
    const dir = tree({ "a.ll": TYPED, "node_modules/p/b.ll": TYPED, "lib/node_modules/c.ll": TYPED });
    expect(dir.found()).toEqual(["a.ll"]);
    expect(dir.found(["node_modules"])).toEqual(["node_modules/p/b.ll"]);
  });

  test("an unreadable file or directory is an error of its own", () => {
    const dir = tree({ "lib/a.ll": TYPED, "lib/secret.ll": TYPED });
    mkdirSync(dir.path("lib/closed"), 0);
    chmodSync(dir.path("lib/secret.ll"), 0);
    // Root reads anything, so the process becomes nobody, who needs a copy of the command within reach.
    cpSync(dirname(CLI), dir.path("node_modules"), { recursive: true });
    if (process.getuid() === 0) dir.exec("chown", ["-R", "65534", "."]);
    const { stdout, stderr, code } = dir.opaquify(["--format", "json", "lib"], {
      cli: dir.path("node_modules/cli.cjs"),
      preload: "if (process.getuid() === 0) process.setuid(65534);",
      env: { HOME: dir.path() },
    });
    chmodSync(dir.path("lib/closed"), 0o700);
    const { files, errors } = JSON.parse(stdout);
    expect([code, files.map(({ path }) => path), stderr.includes("without git")]).toEqual([2, ["lib/a.ll"], false]);
    expect(errors).toEqual(
      ["lib/closed", "lib/secret.ll"].map((path) => ({ path, message: "cannot read: permission denied" })),
    );
  });

  test.runIf(process.platform === "linux")("a name that is not UTF-8 is reported", () => {
    const dir = tree({});
    writeFileSync(Buffer.concat([Buffer.from(dir.path("caf")), Buffer.from("\xe9.ll", "latin1")]), TYPED);
    expect(dir.report().errors).toEqual([{ path: "caf\ufffd.ll", message: "cannot read: its name is not UTF-8" }]);
  });
});

describe("git", () => {
  test("ignored files are skipped unless they are named", () => {
    const dir = folder({ ".gitignore": "build/\n", "a.ll": TYPED, "build/b.ll": TYPED });
    dir.git("init", "-q");
    expect(dir.found()).toEqual(["a.ll"]);
    expect(dir.found(["build"])).toEqual(["build/b.ll"]);
    expect(dir.found(["build/b.ll"])).toEqual(["build/b.ll"]);
  });

  test("a tracked file that is deleted, or now behind a link, is passed over", () => {
    const dir = folder({ "repo/gone.ll": TYPED, "repo/d/a.ll": TYPED });
    dir.git("-C", "repo", "init", "-q");
    dir.git("-C", "repo", "add", ".");
    rmSync(dir.path("repo/gone.ll"));
    renameSync(dir.path("repo/d"), dir.path("elsewhere"));
    symlinkSync("../elsewhere", dir.path("repo/d"));
    expect(dir.report(["--write", "repo"]).summary).toMatchObject({ files: 0, errors: 0 });
    expect(dir.read("elsewhere/a.ll")).toBe(TYPED);
  });

  test("a repository inside another is left, with the reason", () => {
    const dir = folder({ "sub/a.ll": TYPED });
    dir.git("init", "-q");
    dir.git("-C", "sub", "init", "-q");
    expect(dir.report()).toMatchObject({
      files: [],
      skipped: [{ path: "sub", message: expect.stringContaining("another repository") }],
    });
  });
});

test("a missing path gets one line and exit 2, and the others are handled", () => {
  const dir = folder({ "a.ll": TYPED });
  const { code, stderr } = dir.opaquify(["--write", "nope.ll", "a.ll"]);
  expect(code).toBe(2);
  expect(stderr.split("\n").filter((line) => line.includes("nope.ll"))).toEqual([
    "nope.ll: error: cannot read: no such file or directory",
  ]);
  expect(dir.read("a.ll")).toBe(OPAQUE);
});

test("an empty argument is not the working directory", () => {
  const dir = folder({ "a.ll": TYPED });
  expect(dir.opaquify(["--write", ""]).code).toBe(2);
  expect(dir.read("a.ll")).toBe(TYPED);
});

test("a named file of an unknown kind is skipped", () => {
  const result = folder({ "a.txt": TYPED }).opaquify(["a.txt"]);
  expect(result).toMatchObject({ code: 0, stdout: "", stderr: expect.stringContaining("a.txt: skipped: not a kind") });
});

test.each([
  ["test", ["a.ll", "lib/a.ll"]],
  ["test/", ["a.ll", "lib/a.ll"]],
  ["./test", ["a.ll", "lib/a.ll", "lib/test/c.ll"]],
  ["/test", ["a.ll", "lib/a.ll", "lib/test/c.ll"]],
  ["test/**", ["a.ll", "lib/a.ll", "lib/test/c.ll"]],
  ["lib/*.ll", ["a.ll", "lib/test/c.ll", "test/b.ll"]],
  ["a.ll", ["lib/test/c.ll", "test/b.ll"]],
  ["{b,c}.ll", ["a.ll", "lib/a.ll"]],
  ["*.ll", []],
])("--exclude %s", (pattern, left) => {
  const dir = folder({ "a.ll": TYPED, "lib/a.ll": TYPED, "test/b.ll": TYPED, "lib/test/c.ll": TYPED });
  expect(dir.found(["--exclude", pattern])).toEqual(left);
});

test("--exclude works on a tree outside the working directory, and takes an absolute path", () => {
  const dir = folder({ "here/.keep": "", "tree/a.ll": TYPED, "tree/test/b.ll": TYPED });
  for (const pattern of ["test", "test/**", "../tree/test", dir.path("tree/test")]) {
    expect(dir.found(["../tree", "--exclude", pattern], { cwd: "here" })).toEqual(["../tree/a.ll"]);
  }
});

test.each([
  ["vendo\u0308r", "vend\u00f6r"],
  ["vend\u00f6r", "vendo\u0308r"],
  [" third\u00a0party ", "third party"],
  ["copy (2)", "copy (2)"],
  ["c++", "c++"],
])("--exclude %j leaves out the directory %j", (pattern, name) => {
  expect(folder({ "a.ll": TYPED, [`lib/${name}/b.ll`]: TYPED }).found(["--exclude", pattern])).toEqual(["a.ll"]);
});
