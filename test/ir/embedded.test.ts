import { describe, expect, test } from "vitest";
import { irRules } from "../../rules/registry.generated.js";
import { mergeEdits } from "../../src/engine/merge.js";
import { DEFAULT_OPTIONS } from "../../src/engine/options.js";
import { escapedPieces, isProvablyIr, migrateEmbeddedIr } from "../../src/hosts/embedded.js";
import { applyEdits } from "../../src/text/edits.js";

/** Treats `<<x>>` as a hole, which is pure unless it holds a call. */
function piecesOf(text) {
  return [...text.matchAll(/<<.*?>>|(?:(?!<<).)+/gs)].flatMap(({ 0: part, index: start }) => {
    const range = { start, end: start + part.length };
    return part.startsWith("<<")
      ? [{ ...range, kind: "hole", isPure: !part.includes("(") }]
      : escapedPieces(text, range);
  });
}

function migrated(text) {
  const context = { options: DEFAULT_OPTIONS, accepts: () => true };
  const proposals = migrateEmbeddedIr({ path: "a.ts", text }, piecesOf(text), irRules, context);
  return { text: applyEdits(text, mergeEdits(proposals)), statuses: proposals.map(({ status }) => status) };
}

describe("IR in a string with holes", () => {
  test.each([
    ["<<r>> = load <<t>>, <<t>>* <<p>>", "<<r>> = load <<t>>, ptr <<p>>"],
    ["%a = load i8, i8 addrspace(<<space()>>)* %p", "%a = load i8, ptr addrspace(<<space()>>) %p"],
    [
      "%a = getelementptr [<<n>> x i8], [<<n>> x i8]* @s<<id>>, i32 0",
      "%a = getelementptr [<<n>> x i8], ptr @s<<id>>, i32 0",
    ],
    [String.raw`@s = global i8* null, section \"i8*\"\n`, String.raw`@s = global ptr null, section \"i8*\"\n`],
  ])("%s", (before, after) => {
    expect(migrated(before).text).toBe(after);
  });

  test("a hole that may have an effect is not dropped", () => {
    const text = "%a = alloca <<nextType()>>*";
    expect(migrated(text)).toEqual({ text, statuses: ["manual"] });
  });

  test.each([
    ["store i32 <<v>>, i32* <<p>>", true],
    ["store <<t>> <<v>>, <<t>>* <<p>>", true],
    ["declare i32 @puts(i8*)", true],
    ["; a comment\\n<<r>> = alloca <<t>>*", true],
    ["i8*", false],
    ["<<t>>*", false],
    ["store the i8* in <<p>>", false],
    ["call <<f>> with a float*", false],
  ])("%s is IR: %s", (text, expected) => {
    expect(isProvablyIr(text, piecesOf(text))).toBe(expected);
  });
});
