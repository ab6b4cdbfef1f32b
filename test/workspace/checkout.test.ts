import { appendFileSync, mkdirSync, symlinkSync } from "node:fs";
import { relative } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { planPaths } from "../../src/run/plan.js";
import { DiskCheckout } from "../../src/workspace/checkout.js";
import { folder } from "../support/command.js";

const empty = (...names) => Object.fromEntries(names.map((name) => [name, ""]));
const COMMIT = ["-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-qm", "Add"];

function checkoutOf(dir, names, { cwd = ".", ...flags } = {}) {
  const { extent, tasks } = planPaths(names, flags, dir.path(cwd));
  const targets = tasks.map(({ path }) => path);
  return new DiskCheckout(extent, dir.path(cwd), targets);
}

function seen(dir, names, options) {
  const checkout = checkoutOf(dir, names, options);
  return { sources: checkout.sources().map((path) => relative(dir.path(), path)), gap: checkout.whyIncomplete() };
}

test("templates and excluded files are sources, and other kinds are not", () => {
  const sources = ["a.cpp", "b.h.in", "c.y", "d.l", "e.td", "f.inc", "vendor/g.c"];
  const dir = folder(empty(...sources, "test.ll", "notes.txt"));
  expect(seen(dir, ["a.cpp"], { exclude: ["vendor"] })).toEqual({ sources, gap: undefined });
});

test("the checkout is git's top level, with the repositories in it and without ignored files", () => {
  const sources = ["r/a/x.cpp", "r/b/y.h", "r/sub/z.h"];
  const dir = folder({ ...empty(...sources, "r/build/w.h", "o.h"), "r/.gitignore": "build", "r/a/opaquify.json": {} });
  dir.git("init", "-q", "r");
  dir.git("init", "-q", "r/sub");
  expect(seen(dir, ["x.cpp"], { cwd: "r/a" })).toEqual({ sources, gap: undefined });
});

test("every named path is part of it", () => {
  const sources = ["other/p.y", "r/build/w.y", "r/x.cpp"];
  const dir = folder({ ...empty(...sources, "o.h"), "r/.gitignore": "build" });
  dir.git("init", "-q", "r");
  expect(seen(dir, ["x.cpp", "build", "../other"], { cwd: "r" }).sources).toEqual(sources);
});

test("without git it is the outermost configuration", () => {
  const dir = folder({ ...empty("p/a/x.cpp", "p/y.h", "o.h"), "p/opaquify.json": {}, "p/a/opaquify.json": {} });
  expect(seen(dir, ["p/a"])).toEqual({ sources: ["p/a/x.cpp", "p/y.h"], gap: undefined });
});

test("with neither, a path beyond the working directory leaves it incomplete", () => {
  const dir = folder(empty("here/h.h", "p/a/x.cpp", "p/a/x.h", "p/y.h"));
  expect(seen(dir, ["../p/a/x.cpp"], { cwd: "here" })).toEqual({
    sources: ["p/a/x.cpp", "p/a/x.h"],
    gap: "no git repository or opaquify.json marks the project of ../p/a",
  });
});

/** The same question, on a machine that has no git. */
function seenWithoutGit(dir, names) {
  onTestFinished(vi.unstubAllEnvs);
  vi.stubEnv("PATH", dir.path());
  return seen(dir, names);
}

test("without git's help, a source that an ignore rule matches may be tracked, and so is evidence", () => {
  const dir = folder({ ...empty("x.cpp", "tracked.h"), ".gitignore": "*.h" });
  dir.git("init", "-q");
  expect(seenWithoutGit(dir, ["."])).toEqual({ sources: ["tracked.h", "x.cpp"], gap: undefined });
});

test("a sparse checkout is incomplete", () => {
  const dir = folder(empty("a/x.cpp", "b/y.cpp"));
  for (const args of [["init", "-q"], ["add", "."], COMMIT, ["sparse-checkout", "set", "a"]]) dir.git(...args);
  expect(seen(dir, ["."])).toEqual({ sources: ["a/x.cpp"], gap: "the checkout is sparse" });
  expect(seenWithoutGit(dir, ["."]).gap).toBe("the checkout is sparse");
});

test("so is one with a submodule that is not checked out", () => {
  const dir = folder(empty("x.cpp"));
  dir.git("init", "-q");
  dir.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},lib`);
  mkdirSync(dir.path("lib"));
  expect(seen(dir, ["x.cpp"]).gap).toBe("the submodule lib is not checked out");
  dir.put(".gitmodules", '[submodule "lib"]\n\tpath = lib\n');
  expect(seenWithoutGit(dir, ["x.cpp"]).gap).toBe("the submodule lib is not checked out");
});

test("the number of sources has no limit", () => {
  const dir = folder(empty(...Array.from({ length: 4100 }, (_, index) => `${index}.h`)));
  expect(seen(dir, ["0.h"]).sources).toHaveLength(4100);
});

test("a source is read as a target is; what is no file is empty, and what cannot be decoded is unknown", () => {
  const wide = Buffer.from("\ufeffint x;", "utf16le");
  const dir = folder({ "wide.h": wide, "cut.h": wide.subarray(0, 5), "directory.h/a": "" });
  dir.exec("mkfifo", ["fifo.h"]);
  symlinkSync("wide.h", dir.path("link.h"));
  const checkout = checkoutOf(dir, ["wide.h"]);
  const texts = ["wide.h", "link.h", "cut.h", "directory.h", "fifo.h", "missing.h"].map((name) =>
    checkout.read(dir.path(name)),
  );
  expect(texts).toEqual(["\xef\xbb\xbfint x;", "\xef\xbb\xbfint x;", undefined, "", "", ""]);
});

test("it knows which files changed after it read them", () => {
  const dir = folder(empty("a.h", "b.h"));
  const checkout = checkoutOf(dir, ["."]);
  const paths = checkout.sources();
  for (const path of paths) checkout.read(path);
  appendFileSync(dir.path("a.h"), "int x;");
  expect(paths.map((path) => checkout.hasChanged(path))).toEqual([true, false]);
});

test("stdin stands in for its path, which need not exist", () => {
  const dir = folder(empty("a.h"));
  const path = dir.path("new.cpp");
  const checkout = new DiskCheckout(
    { roots: [dir.path()], rootless: [], named: [] },
    dir.path(),
    [path],
    Buffer.from("int x;"),
  );
  expect([checkout.sources(), checkout.read(path)]).toEqual([[dir.path("a.h"), path], "int x;"]);
});
