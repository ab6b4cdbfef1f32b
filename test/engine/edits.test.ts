import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeEdits } from "../../src/engine/merge.js";
import { applyEdits, composeEdits, originalOffsets } from "../../src/text/edits.js";

const fix = (rule, ...edits) => ({ rule, edits: edits.map(([start, end, text]) => ({ start, end, text })) });

test("nested edits compose, and one inside removed text goes with it", () => {
  const edits = mergeEdits([fix("inner", [2, 3, "X"]), fix("lost", [5, 6, "Y"]), fix("outer", [0, 2, ""], [3, 7, ""])]);
  expect(applyEdits("f(a, b);", edits)).toBe("X;");
});

test("edits that overlap in part name both rules", () => {
  expect(() => mergeEdits([fix("one", [0, 3, ""]), fix("two", [2, 5, ""])])).toThrow(/rule two: .* by one/);
});

test("an offset maps back through edits", () => {
  const back = originalOffsets([{ start: 2, end: 3, text: "long" }]);
  expect([1, 2, 5, 6].map(back)).toEqual([1, 2, 2, 3]);
});

test("two passes compose into one", () => {
  const steps = fc.array(fc.tuple(fc.nat(3), fc.nat(3), fc.string({ maxLength: 3 })), { maxLength: 6 });
  const editsOf = (text, plan) => {
    let end = 0;
    return plan.map(([gap, length, replacement]) => {
      const start = Math.min(text.length, end + gap);
      end = Math.min(text.length, start + length);
      return { start, end, text: replacement };
    });
  };
  const property = fc.property(fc.string({ minLength: 12 }), steps, steps, (text, one, two) => {
    const first = editsOf(text, one);
    const between = applyEdits(text, first);
    const second = editsOf(between, two);
    expect(applyEdits(text, composeEdits(first, between, second))).toBe(applyEdits(between, second));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
