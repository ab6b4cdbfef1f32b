import { expect, test } from "vitest";
import { cpp, folder, manyFiles, OPAQUE, TYPED } from "../support/command.js";

const GETTER = cpp("use(B.getInt8PtrTy());");

test.each([
  ["in one thread", {}],
  ["in many", manyFiles()],
])("a glob gives files a language, %s", (_, more) => {
  const languages = { "*.m4": "ir", "*.tmpl": "cpp", "vendor/*.m4": "tablegen" };
  const project = folder({
    ...more,
    "opaquify.json": { languages },
    "lib/a.m4": TYPED,
    "vendor/b.m4": TYPED,
    "c.tmpl": GETTER,
  });
  expect(project.opaquify(["--write"]).code).toBe(0);
  expect([project.read("lib/a.m4"), project.read("vendor/b.m4")]).toEqual([OPAQUE, TYPED]);
  expect(project.read("c.tmpl")).toContain("B.getPtrTy()");
});

test("the nearest configuration decides, for a named file and for stdin too", () => {
  const project = folder({
    "opaquify.json": { languages: { "*.m4": "ir" } },
    "a.m4": TYPED,
    "sub/opaquify.json": {},
    "sub/b.m4": TYPED,
  });
  expect(project.found(["a.m4", "sub/b.m4"])).toEqual(["a.m4"]);
  expect(project.opaquify(["--write", "-", "--stdin-filename", "new.m4"], { input: TYPED }).stdout).toBe(OPAQUE);
});

test("a suppression comment is read in that language", () => {
  const project = folder({
    "opaquify.json": { languages: { "*.txt": "mir" } },
    "a.txt": `# opaquify-ignore-file\n--- |\n  ${TYPED}...\n`,
  });
  expect(project.found()).toEqual([]);
});

test.each([
  [{ "*.m4": "llvm" }, "must be one of cpp, ir"],
  [{ "": "ir" }, "a pattern of paths"],
  [["*.m4"], "an object such as"],
])("%j is an error, even where no other file is of a known kind", (languages, message) => {
  const project = folder({ "sub/opaquify.json": { languages }, "sub/a.m4": TYPED });
  expect(project.opaquify()).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});
