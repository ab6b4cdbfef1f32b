// Holds the source to docs/architecture.md. Biome looks for cycles between files.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

const root = new URL("../", import.meta.url);
const read = (path) => readFileSync(new URL(path, root), "utf8");

const filesIn = (folder) =>
  readdirSync(new URL(folder, root), { recursive: true })
    .filter((name) => name.endsWith(".ts"))
    .map((name) => folder + name);

const importsOf = (file) =>
  Array.from(read(file).matchAll(/^(?:import|export)\b[^;"=]*"([^"]+)";$/gm), ([, name]) =>
    name.startsWith(".") ? posix.join(posix.dirname(file), name) : name,
  );

const [table] = read("docs/architecture.md").match(/^\| Folder \| Job \| Invariant \|\n(?:\|.*\n)+/m);
const LAYERS = table.split("\n").flatMap((row) => row.split("|")[1]?.match(/\w+(?=\/`)/g) ?? []);

test("the manual lists every folder of src/cpp", () => {
  const folders = readdirSync(new URL("src/cpp/", root)).filter((name) => !name.includes("."));
  expect(LAYERS.toSorted()).toEqual(folders.sort());
});

test.each(LAYERS)("src/cpp/%s imports no folder that is listed below it", (layer) => {
  const below = LAYERS.slice(LAYERS.indexOf(layer) + 1).map((name) => `src/cpp/${name}/`);
  const imports = filesIn(`src/cpp/${layer}/`).flatMap((file) => importsOf(file).map((name) => ({ file, name })));
  expect(imports).not.toEqual([]);
  expect(imports.filter(({ name }) => below.some((folder) => name.startsWith(folder)))).toEqual([]);
});

test.each(filesIn("rules/cpp/"))("%s is one object, and imports api.ts alone", async (file) => {
  expect(importsOf(file)).toEqual(["src/cpp/api.js"]);
  const exported = await import(new URL(file, root).href);
  expect({ ...exported }).toEqual({ default: expect.objectContaining({ id: posix.basename(file, ".ts") }) });
});
