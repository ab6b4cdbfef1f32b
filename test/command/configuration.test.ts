import { cpSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { optionsFrom } from "../../src/config/settings.js";
import { folder, TYPED } from "../support/command.js";

test("opaquify.json is found above each file, and the nearest counts", () => {
  const dir = folder({
    "opaquify.json": { minLlvm: 13 },
    "deep/er/a.ll": TYPED,
    "own/opaquify.json": {},
    "own/b.ll": TYPED,
    "elsewhere/opaquify.json": { minLlvm: 17 },
  });
  expect(dir.found()).toEqual(["own/b.ll"]);
  expect(dir.found([], { cwd: "deep/er" })).toEqual([]);
  expect(dir.found(["../deep"], { cwd: "elsewhere" })).toEqual([]);
  expect(dir.found(["--min-llvm", "15"])).toEqual(["deep/er/a.ll", "own/b.ll"]);
});

test("flags win: macros one by one, and a selected rule is not ignored", () => {
  const stored = { dropIrCasts: true, define: { A: "1", B: "2" }, select: ["a-a"], ignore: ["b-b", "c-c"] };
  expect(optionsFrom({ dropIrCasts: false, define: { B: "3" }, select: ["b-b"] }, stored)).toMatchObject({
    dropIrCasts: false,
    define: { A: "1", B: "3" },
    select: ["b-b"],
    ignore: ["c-c"],
  });
});

test("--no-… turns a stored switch off", () => {
  const dir = folder({ "opaquify.json": { clangFormat: true }, "a.ll": TYPED });
  const env = { PATH: dir.path() };
  expect([dir.opaquify([], { env }).code, dir.opaquify(["--no-clang-format"], { env }).code]).toEqual([2, 1]);
});

test("what the configuration excludes stays excluded when it is named, from anywhere", () => {
  const dir = folder({
    "opaquify.json": { exclude: ["lib/vendor"] },
    "lib/vendor/opaquify.json": "not ours to read",
    "lib/vendor/a.ll": TYPED,
    "lib/b.ll": TYPED,
    "lib/c.ll": TYPED,
  });
  expect(dir.found(["--exclude", "c.ll"])).toEqual(["lib/b.ll"]);
  const named = dir.opaquify(["vendor/a.ll"], { cwd: "lib" });
  expect(named).toMatchObject({ code: 0, stdout: "" });
  expect(named.stderr).toContain("vendor/a.ll: skipped: excluded by ../opaquify.json");
});

test.each([
  ['{ "minLLVM": 15 }', 'opaquify.json: "minLLVM" is not a setting. Did you mean "minLlvm"?'],
  ['{ "exlcude": [] }', 'Did you mean "exclude"?'],
  ['{ "write": true }', "The settings are minLlvm, "],
  ['{ "ignore": ["ir-pointer-types"] }', 'Did you mean "ir-pointer-type"?'],
  ['{ "dropIrCasts": "false" }', '"dropIrCasts" must be true or false, not "false".'],
  ['{ "exclude": [1] }', "must be a list of strings"],
  ['{ "define": { "V": null } }', "V must be a number or a string"],
  ['{ "minLlvm": 15, "min-llvm": 16 }', "is set twice"],
  ['{\n  "minLlvm": 15,\n}', "opaquify.json:3: not valid JSON"],
  ["[]", "must hold an object"],
  ["", "the file is empty"],
])("%s is an error, and nothing is written", (text, message) => {
  const dir = folder({ "a.ll": TYPED, "z/opaquify.json": text, "z/b.ll": TYPED });
  const { code, stderr } = dir.opaquify(["--write"]);
  expect(stderr).toContain(message);
  expect([code, dir.read("a.ll")]).toEqual([2, TYPED]);
});

test.each([
  ["a byte order mark and CRLF", Buffer.from('\ufeff{\r\n"exclude": ["é"]\r\n}\r\n')],
  ["UTF-16", Buffer.from('\ufeff{ "exclude": ["é"] }', "utf16le")],
  ["Latin-1", Buffer.from('{ "exclude": ["é"] }', "latin1")],
])("a configuration saved with %s is read", (_, bytes) => {
  expect(folder({ "opaquify.json": bytes, "é/a.ll": TYPED, "b.ll": TYPED }).found()).toEqual(["b.ll"]);
});

// Users keep these in their repositories. Add to the fixture; never change what is in it.
test("every released setting and suppression comment keeps its meaning", () => {
  const fixture = "test/fixtures/stored-formats";
  const dir = folder();
  cpSync(`${fixture}/before`, dir.path(), { recursive: true });
  const { stdout, code } = dir.opaquify(["--write"]);
  expect(JSON.parse(stdout).summary).toMatchObject({ manual: 0, note: 0, errors: 0 });
  expect(code).toBe(0);
  const names = readdirSync(`${fixture}/before`, { recursive: true }).filter((name) => name.includes("."));
  const edited = readdirSync(`${fixture}/after`, { recursive: true });
  for (const name of names) {
    expect(dir.read(name), name).toBe(
      readFileSync(`${fixture}/${edited.includes(name) ? "after" : "before"}/${name}`, "utf8"),
    );
  }
});
