import { applyPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_OPTIONS } from "../../src/engine/options.js";
import { migrate, RULES } from "../../src/migrate.js";
import { unifiedDiff } from "../../src/report/diff.js";
import { applyEdits } from "../../src/text/edits.js";

const SCRAPS = [
  ..."(){}[]<>,;*&\"'`\\#:=\n\r\t\0\xff",
  "/*",
  "*/",
  "//",
  "->",
  "#if X\n",
  "#else\n",
  "#endif\n",
  "\\\n",
];
const place = fc.nat(9999);
const mutation = fc.oneof(
  place.map((at) => (text) => text.slice(0, at % (text.length + 1))),
  fc.tuple(place, fc.nat(8), fc.constantFrom("", ...SCRAPS)).map(([at, length, scrap]) => (text) => {
    const start = at % (text.length + 1);
    return text.slice(0, start) + scrap + text.slice(start + length);
  }),
);

// Set RUNS for a longer search.
const numRuns = Number(process.env.RUNS ?? 60);

test.each([...RULES.keys()])("the example of %s, cut or mutated, migrates as any file must", (id) => {
  const { file: path, before, options } = RULES.get(id).example;
  const run = (text) => migrate({ path, text }, { ...DEFAULT_OPTIONS, ...options });
  const texts = fc.array(mutation, { maxLength: 3 }).map((steps) => steps.reduce((text, step) => step(text), before));
  const property = fc.property(texts, (text) => {
    const { text: written, edits } = run(text);
    expect(run(written).text, "a second run changes nothing").toBe(written);
    expect(applyEdits(text, edits), "bytes outside the edits stay").toBe(written);
    const diff = [...unifiedDiff(path, text, edits)].join("");
    expect(applyPatch(text, diff, { autoConvertLineEndings: false }), "the diff gives what is written").toBe(written);
  });
  fc.assert(property, { seed: 1, numRuns });
});
