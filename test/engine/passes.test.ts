import { expect, test } from "vitest";
import { DEFAULT_OPTIONS } from "../../src/engine/options.js";
import { runPasses } from "../../src/engine/passes.js";

test("a manual finding goes when a later pass fixes its site, and only then", () => {
  const fix = (offset, length, text) => ({
    rule: "r",
    status: "fixed",
    offset,
    message: "",
    edits: [{ start: offset, end: offset + length, text }],
  });
  const manual = (offset) => ({ rule: "r", status: "manual", offset, message: "" });
  const byText = {
    "aa b c": [fix(0, 2, "A"), manual(3), manual(5)],
    "A b c": [fix(2, 1, "B"), manual(4)],
    "A B c": [manual(4)],
  };
  const engine = { analysers: [{ languages: ["cpp"], analyse: ({ text }) => byText[text] }], rules: new Map() };
  const { findings } = runPasses({ path: "/p/a.cpp", text: "aa b c" }, engine, DEFAULT_OPTIONS);
  expect(findings.map(({ status, offset }) => `${status} ${offset}`)).toEqual(["fixed 0", "fixed 3", "manual 5"]);
});
