import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { run } from "../support/migrate.js";

const folder = new URL("cases/", import.meta.url);
const read = (name) => readFileSync(new URL(name, folder), "latin1");
const inputs = readdirSync(folder).filter((name) => !name.includes(".expected."));

test.each(inputs)("%s", (name) => {
  const text = read(name);
  const { text: migrated, manual, notes } = run(`/p/${name}`, text);
  expect(migrated).toBe(read(name.replace(".", ".expected.")));
  const marked = (status) =>
    text.split("\n").flatMap((line, index) => (line.includes(`expect: ${status}`) ? index + 1 : []));
  expect(manual.map(({ line }) => line)).toEqual(marked("manual"));
  expect(notes.map(({ line }) => line)).toEqual(expect.arrayContaining(marked("note")));
});

test.each(inputs)("%s with CRLF line ends and a byte order mark", (name) => {
  const saved = (text) => `\xef\xbb\xbf${text.replaceAll("\n", "\r\n")}`;
  expect(run(`/p/${name}`, saved(read(name))).text).toBe(saved(read(name.replace(".", ".expected."))));
});
