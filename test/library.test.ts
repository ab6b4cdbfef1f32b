import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as library from "../dist/index.js";
import { folder, manyFiles, OPAQUE, TYPED } from "./support/command.js";

const { listRules, migratePaths, migrateText } = library;
const ENTRY = new URL("../dist/index.js", import.meta.url).href;

test("it exports three functions, and importing it does nothing", () => {
  expect(Object.keys(library).sort()).toEqual(["listRules", "migratePaths", "migrateText"]);
  const script = `
    import { createRequire } from "node:module";
    const state = () => JSON.stringify([process.eventNames(), Object.keys(globalThis), Object.keys(createRequire("${ENTRY}").cache)]);
    const before = state();
    await import("${ENTRY}");
    if (state() !== before) console.log(before, state());`;
  const result = folder({ "a.ll": TYPED }).exec(process.execPath, ["--input-type=module", "-e", script]);
  expect(result).toMatchObject({ code: 0, stdout: "", stderr: "" });
});

test("migrateText keeps Unicode, and takes the options of the flags", () => {
  expect(migrateText(`; 表🙂\n${TYPED}`, { filename: "a.ll" })).toEqual({
    text: `; 表🙂\n${OPAQUE}`,
    changed: true,
    findings: [{ rule: "ir-pointer-type", status: "fixed", line: 2, column: 17, message: expect.any(String) }],
  });
  expect(migrateText(TYPED, { filename: "a.ll", minLlvm: 13, select: undefined })).toEqual({
    text: TYPED,
    changed: false,
    findings: [],
  });
});

test.each([
  [TYPED, undefined, '"filename" must have a known extension'],
  [TYPED, { filename: "a.txt" }, '"filename" must have a known extension'],
  [TYPED, { filename: "a.ll", minLLVM: 15 }, 'Did you mean "minLlvm"?'],
  [Buffer.from(TYPED), { filename: "a.ll" }, "must be a string"],
  [`${TYPED}; \ud800`, { filename: "a.ll" }, "lone surrogate"],
])("migrateText names what is wrong: %#", (text, options, message) => {
  expect(() => migrateText(text, options)).toThrow(message);
});

test("migratePaths is a dry run that follows the configuration and reports what failed", async () => {
  const dir = folder({ "opaquify.json": { exclude: ["b.ll"] }, "a.ll": TYPED, "b.ll": TYPED });
  expect(await migratePaths(["a.ll", "b.ll", "nope"], { cwd: dir.path() })).toMatchObject({
    files: [{ path: "a.ll", findings: [{ status: "fixed" }], diff: dir.opaquify().stdout }],
    errors: [{ path: "nope" }],
    skipped: [{ path: "b.ll" }],
    summary: { files: 1, changed: 1, fixed: 1, errors: 1 },
  });
  expect(dir.read("a.ll")).toBe(TYPED);
});

test("migratePaths writes with threads, and leaves no signal handler", async () => {
  const dir = folder(manyFiles());
  const listeners = process.listenerCount("SIGINT");
  expect((await migratePaths(["."], { cwd: dir.path(), write: true, jobs: 2 })).summary.changed).toBe(250);
  expect([dir.read("many/1249.ll"), process.listenerCount("SIGINT")]).toEqual([OPAQUE, listeners]);
  await expect(migratePaths(["."], { cwd: dir.path(), write: "no" })).rejects.toThrow("must be true or false");
});

test("a listed rule has an example that it migrates", () => {
  const rule = listRules().find(({ id }) => id === "ir-pointer-type");
  expect(migrateText(rule.example.before, { filename: rule.example.filename }).text).toBe(rule.example.after);
});

test("the examples of the manual run", () => {
  const examples = [...readFileSync("docs/library.md", "utf8").matchAll(/```js\n(.*?)```\n\n```text\n(.*?)```/gs)];
  expect(examples).toHaveLength(3);
  for (const [, code, output] of examples) {
    const script = code.replace('"opaquify"', JSON.stringify(ENTRY));
    expect(folder({ "test/a.ll": TYPED }).exec(process.execPath, ["--input-type=module", "-e", script])).toMatchObject({
      stdout: output,
      stderr: "",
    });
  }
});
