import { expect, test } from "vitest";
import { editsByFinding } from "../../src/engine/attribution.js";

const edit = (start, end) => ({ start, end, text: "" });

test("each edit goes to one finding, and findings that share an edit are applied as one", () => {
  const [open, close, apart, layout] = [edit(0, 2), edit(3, 9), edit(20, 22), edit(25, 26)];
  const findings = [{ edits: [open, close] }, { edits: [edit(5, 6)] }, {}, { edits: [apart] }];
  expect([...editsByFinding({ findings, edits: [open, close, apart, layout] })]).toEqual([
    [findings[0], [open, close]],
    [findings[3], [apart, layout]],
  ]);
});
