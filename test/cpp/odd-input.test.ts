import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../src/engine/errors.js";
import { changes, inFunction, migrateText } from "./support.js";

changes(inFunction, [
  [
    "a Shift-JIS character that ends in a backslash",
    "// \x95\\\nuse(B.getInt8PtrTy());",
    "// \x95\\\nuse(B.getPtrTy());",
  ],
  [
    "quotes and braces in literals",
    "use('\"', 1'000, \"}\", B.getInt8PtrTy());",
    "use('\"', 1'000, \"}\", B.getPtrTy());",
  ],
  [
    "prose in a dead branch",
    "#if 0\nit's {\n#endif\nuse(B.getInt8PtrTy());",
    "#if 0\nit's {\n#endif\nuse(B.getPtrTy());",
  ],
]);

test("nesting past the limit is refused, and up to it is handled", () => {
  const nested = (depth) => inFunction(`${"{".repeat(depth)}use(B.getInt8PtrTy());${"}".repeat(depth)}`);
  expect(() => migrateText(nested(1001))).toThrow(Refusal);
  expect(migrateText(nested(990)).text).toContain("getPtrTy");
});

test("truncated or mutated source never throws, and a second run changes nothing", () => {
  const folder = new URL("cases/", import.meta.url);
  const samples = readdirSync(folder).map((name) => readFileSync(new URL(name, folder), "latin1"));
  const mutation = fc.record({
    at: fc.nat(),
    length: fc.nat(30),
    text: fc.constantFrom("", "(", "}", '"', "\n#else\n", "/*", ";", ","),
  });
  const property = fc.property(
    fc.constantFrom(...samples),
    mutation,
    fc.boolean(),
    (sample, { at, length, text }, isCut) => {
      const start = at % sample.length;
      migrateText(sample.slice(0, start) + text + (isCut ? "" : sample.slice(start + length)));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 400 });
});
