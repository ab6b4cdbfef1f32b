import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { run } from "../support/migrate.js";

const folder = new URL("../fixtures/ir/", import.meta.url);
const read = (name) => readFileSync(new URL(name, folder), "latin1");
const names = readdirSync(folder).filter((name) => /^[\w-]+\.\w+$/.test(name));

test.each(names)("%s", (name) => {
  const { text, manual } = run(name, read(name));
  expect(text).toBe(read(name.replace(".", ".expected.")));
  expect(manual).toEqual([]);
});

describe.each([
  ["CRLF", "\r\n"],
  ["CR", "\r"],
])("with %s line ends", (_, end) => {
  const saved = (name) => read(name).replace(/\r?\n/g, end);
  test.each(names)("%s", (name) => {
    expect(run(name, saved(name)).text).toBe(saved(name.replace(".", ".expected.")));
    const dropped = (text) => run(name, text, { dropIrCasts: true }).text;
    expect(dropped(saved(name))).toBe(dropped(read(name)).replace(/\r?\n/g, end));
  });
});
