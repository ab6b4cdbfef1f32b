import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { run } from "../support/migrate.js";

const folder = new URL("../fixtures/ir/", import.meta.url);
const read = (name) => readFileSync(new URL(name, folder), "latin1");

test.each(readdirSync(folder).filter((name) => /^[\w-]+\.\w+$/.test(name)))("%s", (name) => {
  const { text, manual } = run(name, read(name));
  expect(text).toBe(read(name.replace(".", ".expected.")));
  expect(manual).toEqual([]);
});
