// Each input has its result beside it, and marks the lines that get a finding. `traps/` tempt a wrong edit,
// `provable/` need more than a look at one function, and `tidy/` tempt litter in the diff.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { run } from "../support/migrate.js";
import { isExpected } from "./support.js";

const folder = new URL("cases/", import.meta.url);
const read = (name) => readFileSync(new URL(name, folder), "latin1");
const inputs = readdirSync(folder, { recursive: true }).filter((name) => /^[^.]+\.c(?:pp)?$/.test(name));
const migrate = (name, text) => run(`/p/${name}`, text, { columnLimit: name.startsWith("tidy") ? 80 : 0 });

test.each(inputs)("%s", (name) => {
  const text = read(name);
  const { text: migrated, manual, notes } = migrate(name, text);
  expect(migrated).toBe(read(name.replace(".", ".expected.")));
  const marked = (status) =>
    text.split("\n").flatMap((line, index) => (line.includes(`expect: ${status}`) ? index + 1 : []));
  expect(manual.map(({ line }) => line)).toEqual(marked("manual"));
  const noted = new Set(notes.filter((note) => !isExpected(note)).map(({ line }) => line));
  expect([...noted]).toEqual(marked("note"));
});

test.each(inputs)("%s with CRLF line ends and a byte order mark", (name) => {
  const saved = (text) => `\xef\xbb\xbf${text.replaceAll("\n", "\r\n")}`;
  expect(migrate(name, saved(read(name))).text).toBe(saved(read(name.replace(".", ".expected."))));
});
