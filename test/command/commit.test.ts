import { createHash } from "node:crypto";
import { appendFileSync, symlinkSync, utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { cpp, folder, OPAQUE, onCall, TYPED } from "../support/command.js";

const BEFORE = cpp("use(B.getInt8PtrTy());");
const AFTER = cpp("use(B.getPtrTy());");
const NAMES = ["a.cpp", "b.cpp", "lib/c.cpp"];
const JOURNAL = ".opaquify-journal";
const KILL = 'process.kill(process.pid, "SIGKILL")';
const FAIL = 'throw new Error("the disk failed")';

function project() {
  const dir = folder(Object.fromEntries(NAMES.map((name) => [name, BEFORE])));
  return { ...dir, texts: () => NAMES.map(dir.read) };
}

/** A project in which only the first file was replaced. */
function interrupted() {
  const dir = project();
  expect(dir.opaquify(["--write"], { preload: onCall("renameSync", 2, KILL) }).signal).toBe("SIGKILL");
  expect(dir.texts()).toEqual([AFTER, BEFORE, BEFORE]);
  return dir;
}

describe("a project's files are written as one", () => {
  test("and nothing else is left", () => {
    const dir = project();
    expect(dir.report(["--write"]).summary).toMatchObject({ changed: 3, errors: 0 });
    expect([dir.texts(), dir.temporaries()]).toEqual([[AFTER, AFTER, AFTER], []]);
  });

  test.each([
    ["fchmodSync", 4],
    ["renameSync", 2],
  ])("a failure of %s rolls all of them back, and no other file", (call, count) => {
    const dir = project();
    dir.put("d.ll", TYPED);
    const { errors, summary } = dir.report(["--write"], { preload: onCall(call, count, FAIL) });
    const together = "cannot write: it changes together with b.cpp: the disk failed";
    expect(errors.map(({ message }) => message)).toEqual([together, "cannot write: the disk failed", together]);
    expect([dir.texts(), dir.temporaries()]).toEqual([[BEFORE, BEFORE, BEFORE], []]);
    expect([summary.changed, dir.read("d.ll")]).toEqual([1, OPAQUE]);
  });

  test("a failure to clear up does not fail the run, and the next one does it", () => {
    const dir = project();
    expect(dir.opaquify(["--write"], { preload: onCall("rmSync", 2, FAIL) }).code).toBe(0);
    expect([dir.opaquify(["--write"]).code, dir.texts(), dir.temporaries()]).toEqual([0, [AFTER, AFTER, AFTER], []]);
  });

  test("a file that is saved meanwhile rolls all of them back", () => {
    const dir = project();
    const preload = onCall("renameSync", 1, 'fs.appendFileSync("b.cpp", "// saved")');
    expect(dir.opaquify(["--write"], { preload }).code).toBe(2);
    expect(dir.texts()).toEqual([BEFORE, `${BEFORE}// saved`, BEFORE]);
  });

  test.each(["SIGINT", "SIGTERM", "SIGHUP"])("%s waits", (signal) => {
    const dir = project();
    const preload = onCall("renameSync", 2, `process.kill(process.pid, "${signal}")`);
    expect(dir.opaquify(["--write"], { preload }).signal).toBe(signal);
    expect([dir.texts(), dir.temporaries()]).toEqual([[AFTER, AFTER, AFTER], []]);
  });
});

describe("after a kill", () => {
  test("the next --write completes the commit, whichever file it names", () => {
    const dir = interrupted();
    const { code, stderr } = dir.opaquify(["--write", "a.cpp"]);
    expect(stderr).toContain("2 files changed.\nCompleted an interrupted run, in 2 files.");
    expect([code, dir.texts(), dir.temporaries()]).toEqual([0, [AFTER, AFTER, AFTER], []]);
  });

  test.each([
    ["fchmodSync", 3],
    ["rmSync", 2],
  ])("in %s, the next --write leaves no litter", (call, count) => {
    const dir = project();
    expect(dir.opaquify(["--write"], { preload: onCall(call, count, KILL) }).signal).toBe("SIGKILL");
    expect(dir.opaquify(["--write"]).code).toBe(0);
    expect([dir.texts(), dir.temporaries()]).toEqual([[AFTER, AFTER, AFTER], []]);
  });

  test("a dry run reports it, and proves nothing from the half-written sources", () => {
    const dir = interrupted();
    const { code, stdout, stderr } = dir.opaquify();
    expect(stderr).toContain(`${JOURNAL}: error: a run with --write was interrupted`);
    expect([code, stdout, dir.texts()]).toEqual([2, "", [AFTER, BEFORE, BEFORE]]);
  });

  test("a run that sees only part of that checkout reports it too", () => {
    const dir = interrupted();
    expect(dir.opaquify(["--write"], { cwd: "lib" }).stderr).toContain(`../${JOURNAL}: error: a run with --write was`);
    expect(dir.texts()).toEqual([AFTER, BEFORE, BEFORE]);
  });

  test("an edit to a file that was written stays", () => {
    const dir = interrupted();
    appendFileSync(dir.path("a.cpp"), "// saved");
    expect(dir.opaquify(["--write", "a.cpp"]).code).toBe(0);
    expect(dir.texts()).toEqual([`${AFTER}// saved`, AFTER, AFTER]);
  });

  test("an edit to a file that was not written undoes the commit", () => {
    const dir = interrupted();
    appendFileSync(dir.path("b.cpp"), "// saved");
    expect(dir.opaquify(["--write", "lib"]).stderr).toContain("Undid an interrupted run, in 1 file");
    expect([dir.texts(), dir.temporaries()]).toEqual([[BEFORE, `${BEFORE}// saved`, AFTER], []]);
  });

  test("edits to both are left to a person", () => {
    const dir = interrupted();
    for (const name of ["a.cpp", "b.cpp"]) appendFileSync(dir.path(name), "// saved");
    expect(dir.report(["--write"]).errors).toEqual([
      { path: JOURNAL, message: expect.stringContaining("edited since") },
    ]);
    expect(dir.texts()).toEqual([`${AFTER}// saved`, `${BEFORE}// saved`, BEFORE]);
  });

  test("the journal of a run that is still alive is left to it, but not for ever", () => {
    const dir = interrupted();
    dir.put(JOURNAL, { ...JSON.parse(dir.read(JOURNAL)), pid: process.pid });
    expect(dir.opaquify(["--write"]).stderr).toContain(`process ${process.pid} is writing`);
    expect(dir.texts()).toEqual([AFTER, BEFORE, BEFORE]);
    utimesSync(dir.path(JOURNAL), 0, 0);
    expect([dir.opaquify(["--write"]).code, dir.texts()]).toEqual([0, [AFTER, AFTER, AFTER]]);
  });
});

describe("a journal that came with the checkout", () => {
  const hash = (text) => createHash("sha256").update(text).digest("hex");
  // No process has a number this high.
  const journalFor = (path) => ({ pid: 2 ** 30, files: [{ path, id: "x", before: hash("old"), after: hash("new") }] });

  function afterWrite(journal, path, real) {
    const staged = real.replace(/[^/]*$/, ".opaquify-x-after.tmp");
    const dir = folder({ "p/a.cpp": "", [journal]: journalFor(path), [real]: "old", [staged]: "new" });
    symlinkSync("../outside", dir.path("p/link"));
    return { code: dir.opaquify(["--write", "a.cpp"], { cwd: "p" }).code, text: dir.read(real) };
  }

  test("may name a source in it", () => {
    expect(afterWrite(`p/${JOURNAL}`, "lib/b.h", "p/lib/b.h")).toEqual({ code: 0, text: "new" });
  });

  test.each([
    ["../outside/b.h", "outside/b.h"],
    ["link/b.h", "outside/b.h"],
    ["lib/.git/b.h", "p/lib/.git/b.h"],
    ["Makefile", "p/Makefile"],
  ])("may not name %s", (path, real) => {
    expect(afterWrite(`p/${JOURNAL}`, path, real)).toEqual({ code: 2, text: "old" });
  });

  test("is not obeyed from above it", () => {
    expect(afterWrite(JOURNAL, "outside/b.h", "outside/b.h")).toEqual({ code: 0, text: "old" });
  });

  test.each(["{", "null", '{"pid":1,"files":[null]}'])("is an error if it holds %s", (text) => {
    const dir = folder({ "a.cpp": BEFORE, [JOURNAL]: text });
    expect(dir.report(["--write"]).errors).toEqual([
      { path: JOURNAL, message: expect.stringContaining("cannot read") },
    ]);
    expect(dir.read("a.cpp")).toBe(BEFORE);
  });
});
