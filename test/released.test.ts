import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { folder } from "./support/command.js";

test("a program written against the release compiles, and does the same with its configuration and comments", () => {
  const dir = folder({ "package.json": { type: "module" } });
  cpSync("test/fixtures/released", dir.path(), { recursive: true });
  mkdirSync(dir.path("node_modules"));
  symlinkSync(resolve("."), dir.path("node_modules/opaquify"));
  const compiled = dir.exec(resolve("node_modules/.bin/tsc"), ["--strict", "--module", "nodenext", "program.ts"]);
  expect(compiled).toMatchObject({ code: 0, stdout: "" });
  expect(dir.exec(process.execPath, ["program.js"])).toMatchObject({ stdout: dir.read("output.txt"), stderr: "" });
});
