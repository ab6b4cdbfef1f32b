import { describe, expect, test } from "vitest";
import { laidOut, lines } from "./marked.js";

describe("the width of a file", () => {
  const call = (width) => `  f(${"a".repeat(width - 6)});`;
  const grown = (width) => `  g(«|${"b".repeat(20)}, »${"a".repeat(width - 6)});`;
  const countLines = (text) => text.trimEnd().split("\n").length;
  const wraps = (...each) => countLines(laidOut(lines(...each))) > each.length;
  const LONG = Array(12).fill(call(95));

  test("is the narrowest that its lines keep to", () => expect(wraps(...LONG, grown(90))).toBe(true));
  test("outlasts one slip", () => expect(wraps(call(81), grown(70))).toBe(true));
  test("holds for the line that slipped", () => expect(wraps(grown(81))).toBe(true));
  test("is wider for more than a slip", () => expect(wraps(call(90), grown(70))).toBe(false));
});

test("a file that indents with tabs continues with one, whatever a stray line does", () => {
  const text = lines(
    "Pass P(A,",
    "  B);",
    "void f() {",
    ...Array(12).fill("\tg();"),
    "\tValue *Loaded = B.Load(«|ElementType, »Slot);",
    "}",
  );
  expect(laidOut(text, 40)).toContain(",\n\t\tSlot);");
});
