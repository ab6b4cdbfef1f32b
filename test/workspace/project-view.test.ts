import { chmodSync, symlinkSync } from "node:fs";
import { relative } from "node:path";
import { expect, test } from "vitest";
import { planPaths } from "../../src/run/plan.js";
import { neighbourFinder } from "../../src/workspace/neighbours.js";
import { createProjectView } from "../../src/workspace/project-view.js";
import { folder } from "../support/command.js";

const SOURCES = ["top/a/x.cpp", "top/a/x.h", "top/b/y.cpp", "top/z.cpp", "top/zz.h", "other/w.cpp"];

test.each([
  [6, "top/a/x.cpp", [...SOURCES].sort()],
  [5, "top/a/x.cpp", SOURCES.slice(0, 5)],
  [4, "top/a/x.cpp", SOURCES.slice(0, 2)],
  [4, "top/z.cpp", SOURCES.slice(3, 5)],
])("with room for %d, the neighbours of %s are the same with and without git", (limit, path, expected) => {
  const dir = folder({ ...Object.fromEntries(SOURCES.map((name) => [name, ""])), "top/a/t.ll": "" });
  const near = () => neighbourFinder(dir.path(), limit)(dir.path(path)).map((file) => relative(dir.path(), file));
  expect(near()).toEqual(expected);
  dir.git("init", "-q");
  expect(near()).toEqual(expected);
  dir.git("add", ".");
  expect(near()).toEqual(expected);
});

test("the root is the nearest configuration, else git's top level, else what was named", () => {
  const dir = folder({ "a/b/c/x.cpp": "" });
  const rootOf = (name) => relative(dir.path(), planPaths([name], {}, dir.path()).projects[0].root);
  expect([rootOf("a/b"), rootOf("a/b/c/x.cpp")]).toEqual(["a/b", "a/b/c"]);
  dir.git("init", "-q");
  expect(rootOf("a/b/c/x.cpp")).toBe("");
  dir.put("a/opaquify.json", {});
  expect(rootOf("a/b/c/x.cpp")).toBe("a");
});

test("a file counts as migrated only if this run can edit it", () => {
  const conflict = "<<<<<<< a\n=======\n>>>>>>> b\n";
  const dir = folder({ "named.h": "", "unnamed.h": "", "excluded.h": "", "conflict.h": conflict, "locked.h": "" });
  chmodSync(dir.path("locked.h"), 0o444);
  symlinkSync("named.h", dir.path("link.h"));
  const [project] = planPaths(
    ["named.h", "excluded.h", "conflict.h", "locked.h"],
    { exclude: ["excluded.h"] },
    dir.path(),
  ).projects;
  const view = createProjectView({ ...project, cwd: dir.path(), writes: true });
  const names = ["named.h", "link.h", "unnamed.h", "excluded.h", "conflict.h", "locked.h", "missing.h"];
  expect(names.filter((name) => view.isMigrated(dir.path(name)))).toEqual([
    "named.h",
    "link.h",
    ...(process.getuid() === 0 ? ["locked.h"] : []),
  ]);
});

test("another source is read as a target is, and what is no file gives nothing", () => {
  const dir = folder({ "wide.h": Buffer.from("\ufeffint x;", "utf16le"), "directory.h/a": "" });
  dir.exec("mkfifo", ["fifo.h"]);
  const view = createProjectView({ root: dir.path(), cwd: dir.path(), targets: [], writes: false });
  const texts = ["wide.h", "directory.h", "fifo.h", "missing.h"].map((name) => view.read(dir.path(name)));
  expect(texts).toEqual(["\xef\xbb\xbfint x;", undefined, undefined, undefined]);
});
