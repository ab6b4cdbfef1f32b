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

describe("a few long lines", () => {
  const file = (...more) => lines(...Array(200).fill("g();"), ...Array(3).fill(`f(${"a".repeat(130)});`), ...more);
  const grown = `g(«|${"b".repeat(70)}, »${"a".repeat(60)});`;

  test("leave no width where no line is ever broken", () => expect(laidOut(file(grown))).toContain("b, a"));
  test("are strays where lines are broken", () => {
    expect(laidOut(file(...Array(3).fill("f(a,\n  b);"), grown))).toContain("b,\n");
  });
});

test.each([
  ["a=b;", "T *x=y;"],
  ["a = b;", "T *x = y;"],
])("a new declaration among %s is %s", (habit, expected) => {
  expect(laidOut(lines(...Array(8).fill(habit), "«|T *x = y;»"))).toContain(expected);
});

describe("a comment at the end of a changed line", () => {
  test("keeps the column that it shared", () => {
    const text = lines("int a[] = {", "  «longer|new», // one", "  other,  // two", "};");
    expect(laidOut(text)).toBe(lines("int a[] = {", "  new,    // one", "  other,  // two", "};"));
  });

  test("keeps its distance if it shared none", () => {
    expect(laidOut(lines("«longer|f»(); // one", "g(); // two"))).toBe(lines("f(); // one", "g(); // two"));
  });
});

test("a braced list stays one item a line in a file that has its arguments so", () => {
  const call = (first) => [
    "call(result,",
    `     { ${first},`,
    "       second_of_the_items,",
    "       third },",
    "     last);",
  ];
  const habit = Array(3).fill("f(a,\n  b,\n  c);");
  expect(laidOut(lines(...habit, ...call("«the_first_of_the_items|first»")), 40)).toBe(
    lines(...habit, ...call("first")),
  );
});
