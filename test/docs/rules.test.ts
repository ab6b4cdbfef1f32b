import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import * as generated from "../../rules/registry.generated.js";
import { run } from "../support/migrate.js";
import { exampleOptions, FAMILIES, ruleReference } from "./rule-reference.js";

const registry = { ...generated };
const RULES = new URL("../../rules/", import.meta.url);
const rulesOf = (family) => registry[`${family}Rules`] ?? [];

test("the reference covers every rule, under the name of its file", () => {
  const files = readdirSync(RULES, { recursive: true }).map((path) => path.replaceAll("\\", "/"));
  const documented = Object.keys(FAMILIES).flatMap((family) => rulesOf(family).map(({ id }) => `${family}/${id}.ts`));
  expect(documented.sort()).toEqual(files.filter((path) => path.includes("/")).sort());
  expect(new Set(registry.allRules.map(({ id }) => id)).size).toBe(documented.length);
});

// test/llvm runs those that need tools.
describe.each(registry.allRules.filter(({ example }) => !example.toolFlags))(
  "the example of $id",
  ({ id, example }) => {
    const { file, before, after, options } = example;

    test("gives its documented result, by this rule", () => {
      const result = run(file, before, exampleOptions({ id, example }));
      expect(result.text).toBe(after ?? before);
      const own = result.findings.filter(({ rule }) => rule === id);
      expect(own.length).toBeGreaterThan(0);
      expect(own.some(({ status }) => status === "fixed")).toBe(after !== undefined);
    });

    test("gets no finding from the rule once it is ignored", () => {
      const { findings } = run(file, before, { ...options, ignore: [id] });
      expect(findings.map(({ rule }) => rule)).not.toContain(id);
    });
  },
);

test("docs/rules.md is current; `npm run regenerate` updates it", async () => {
  await expect(ruleReference(rulesOf)).toMatchFileSnapshot("../../docs/rules.md");
});
