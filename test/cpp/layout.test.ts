import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { columnLimitOf, layOut } from "../../src/cpp/layout/layout.js";
import { tokensOf } from "../../src/text/c-lexer.js";
import { applyEdits } from "../../src/text/edits.js";
import { laidOut, lines, parse } from "./marked.js";

function staysAsEdited(marked, limit) {
  const { original, edits } = parse(marked);
  expect(laidOut(marked, limit)).toBe(applyEdits(original, edits));
}

describe("a statement that has become too wide", () => {
  test.each([
    [
      "breaks after its =",
      ["  Value *Loaded = B.Load(«|ElementType, »Slot);"],
      ["  Value *Loaded =", "      B.Load(ElementType, Slot);"],
    ],
    [
      "aligns with its parenthesis",
      ["  B.Load(«|ElementType, »Slot, Volatile, Name);"],
      ["  B.Load(ElementType, Slot, Volatile,", "         Name);"],
    ],
    [
      "hangs where there is no room to align",
      ["  return Builder.CreateAlignedLoad(«|Type, »Slot);"],
      ["  return Builder.CreateAlignedLoad(Type,", "                                   Slot);"],
    ],
    [
      "fills its later lines again",
      ["  B.Gep(«|ElementType, »Base, First, Second,", "        Third);"],
      ["  B.Gep(ElementType, Base, First,", "        Second, Third);"],
    ],
    [
      "keeps one argument a line",
      ["  B.Gep(«|TheTypeOfEachElementOfBase, »Base,", "        First,", "        Name);"],
      ["  B.Gep(TheTypeOfEachElementOfBase,", "        Base,", "        First,", "        Name);"],
    ],
    [
      "takes a break that the edit brought for no style",
      ["  B.Gep(«|TheTypeOfEachElementOfTheBaseToo,\n        »Base,", "        Index);"],
      ["  B.Gep(", "      TheTypeOfEachElementOfTheBaseToo,", "      Base, Index);"],
    ],
    [
      "keeps the breaks at its author's operators",
      ["  if (A &&", "      B &&", "      load(«|ElementType, »Slot, TheLongName))", "    f();"],
      ["  if (A &&", "      B &&", "      load(ElementType, Slot,", "           TheLongName))", "    f();"],
    ],
    [
      "breaks neither a literal nor a template",
      ['  f(«|Type, »as<A, B>(P), "one, two, three");'],
      ["  f(Type, as<A, B>(P),", '    "one, two, three");'],
    ],
    [
      "keeps a comment with its argument",
      ["  B.Load(«|ElementType, »P, /*Volatile=*/true);"],
      ["  B.Load(ElementType, P,", "         /*Volatile=*/true);"],
    ],
    [
      "breaks only the wide line if a comment ends one",
      ["  B.Gep(«|TheElementType, »Base, First, // row", "        Second);"],
      ["  B.Gep(TheElementType, Base,", "        First, // row", "        Second);"],
    ],
    [
      "leaves the line of its if",
      ["  if (Slot) return load(«|ElementType, »Slot);"],
      ["  if (Slot)", "    return load(ElementType, Slot);"],
    ],
    [
      "leaves the line of its braces",
      ["Value *get() { return load(«|ElementType, »P); }"],
      ["Value *get() {", "  return load(ElementType, P);", "}"],
    ],
    [
      "is laid out by itself in a lambda",
      ["  each(All, [&](Value *P) {", "    use(load(«|ElementType, »P), TheOtherValue);", "  });"],
      ["  each(All, [&](Value *P) {", "    use(load(ElementType, P),", "        TheOtherValue);", "  });"],
    ],
    [
      "is not joined to its label",
      ["  case 1:", "    use(«|ElementType, »Pointer, TheOtherValue);"],
      ["  case 1:", "    use(ElementType, Pointer,", "        TheOtherValue);"],
    ],
    [
      "may be a declaration",
      ["Value *read(«|Type *SlotTy, »Value *Slot, int N);"],
      ["Value *read(Type *SlotTy, Value *Slot,", "            int N);"],
    ],
    [
      "may be new",
      ["«|  Type *SlotTy = ArrayType::get(Int32Ty, 4);\n»  use(Slot);"],
      ["  Type *SlotTy =", "      ArrayType::get(Int32Ty, 4);", "  use(Slot);"],
    ],
  ])("%s", (_, marked, expected) => {
    const source = lines(...marked);
    const widest = Math.max(
      ...parse(source)
        .original.split("\n")
        .map((line) => line.length),
    );
    expect(laidOut(source, Math.max(widest, 40))).toBe(lines(...expected));
  });

  test("stays if it was too wide before, or if a comment speaks of its line", () => {
    staysAsEdited(lines("  use(load(«|Type, »Pointer), TheOtherValue, AndMore);"), 40);
    staysAsEdited(
      lines("  // opaquify-ignore-next-line gep-type", "  use(load(«|ElementType, »Pointer), gep(Base));"),
      40,
    );
  });
});

describe("the file's style", () => {
  const call = "  use(«|TheTypeOfTheElement, »Pointer, SomeOtherValue, AndOneMoreValue, TheLastValue);";
  const wide = (width) => `int ${"x".repeat(width - 5)};`;

  test("gives the width, unless a limit does", () => {
    const isWrapped = (other, limit) => laidOut(lines(other, call), limit).split("\n").length > 3;
    expect([wide(80), wide(99), wide(130)].map((other) => isWrapped(other))).toEqual([true, false, false]);
    expect([isWrapped(wide(99), 80), isWrapped(wide(80), 100), isWrapped(wide(80), 0)]).toEqual([true, false, false]);
  });

  test("gives the continuation indent, and whether to align", () => {
    const habit = ["  other(first,", "    second);"];
    expect(laidOut(lines(...habit, call))).toBe(
      lines(...habit, "  use(TheTypeOfTheElement, Pointer, SomeOtherValue, AndOneMoreValue,", "    TheLastValue);"),
    );
  });

  test("gives tabs and line ends", () => {
    expect(laidOut("{\r\n\tValue *Loaded = B.Load(«|ElementType, »Slot);\r\n}\r\n", 40)).toBe(
      "{\r\n\tValue *Loaded =\r\n\t\tB.Load(ElementType, Slot);\r\n}\r\n",
    );
  });

  test("gives the space after a new comma, and after no other", () => {
    expect(laidOut('f(a,b,c,d);\ng(a, b,«|T, h("x, y", 1), »P);\n')).toBe('f(a,b,c,d);\ng(a, b,T,h("x, y",1),P);\n');
    expect(laidOut("f(a, b, c, d);\ng(a,b,«|T, »P);\n")).toBe("f(a, b, c, d);\ng(a,b, T, P);\n");
  });

  test("counts a character of UTF-8 as one column", () => {
    staysAsEdited(`f(«|T, »"${"\xc3\xa9".repeat(10)}", P);\n`, 22);
  });
});

describe("continuation lines", () => {
  test("follow a parenthesis that has moved, past comments and directives", () => {
    const rest = (indent) => [
      `${indent}P, // why`,
      "#if A",
      `${indent}g(x,`,
      `${indent}  y),`,
      "#endif",
      `${indent}z);`,
    ];
    expect(laidOut(lines("Load«|2»(B,", ...rest("     ")))).toBe(lines("Load2(B,", ...rest("      ")));
  });

  test("stay if they hang", () => {
    staysAsEdited(lines("  Value *V = Load«|2»(", "      B, P);"));
  });

  test("are joined once they fit", () => {
    const marked = lines("  Value *V =", "      «B.CreateBitCast(|»Pointer«, Int8PtrTy)|»;");
    expect(laidOut(marked, 45)).toBe(lines("  Value *V = Pointer;"));
    expect(laidOut(marked, 0)).toBe(lines("  Value *V = Pointer;"));
  });

  test.each([
    ["one argument a line", ["  f(«cast(|»A«)|»,", "    B,", "    C);"]],
    ["a comment", ["  f(A, // first", "    «cast(|»B«)|»);"]],
    ["a directive", ["  f(A,", "#if X", "    «cast(|»B«)|»", "#endif", "  );"]],
    ["a break that was never needed, in a statement that grew", ["  f(«|T, »A,", "    B);"]],
    ["the parts of a literal", ['  f(«cast(|»A«)|», "one"', '    "two");']],
  ])("are not joined with %s", (_, marked) => staysAsEdited(lines(...marked)));
});

test("a line that has become too wide is wrapped, although another one was so before", () => {
  const source = lines(
    "  f(TheFirstArgument, TheSecondArgument, Third,",
    "    «|TheTypeOfEachElement, »Base, Index, Name);",
  );
  expect(laidOut(source, 40)).toBe(
    lines("  f(TheFirstArgument, TheSecondArgument,", "    Third, TheTypeOfEachElement, Base,", "    Index, Name);"),
  );
});

describe("in a macro", () => {
  test("backslashes stay in their column, and a new line gets one", () => {
    const macro = (...body) => lines(...body.map((line) => `${line.padEnd(39)}\\`), "  } while (0)");
    const marked = macro("#define GET(P)", "  do {", "    V = load(P);", "    use(Value, P, TheOtherValue);")
      .replace("load(", "load(«|T, »")
      .replace("use(", "use(«|ElementType, »");
    expect(laidOut(marked, 40)).toBe(
      macro(
        "#define GET(P)",
        "  do {",
        "    V = load(T, P);",
        "    use(ElementType, Value, P,",
        "        TheOtherValue);",
      ),
    );
  });

  test("a body leaves the line of its name", () => {
    expect(laidOut(lines("#define GET(P) B.Load(«|ElementType, »P, Name)"), 40)).toBe(
      lines("#define GET(P) \\", "  B.Load(ElementType, P, Name)"),
    );
  });

  test("joined lines lose their backslash", () => {
    expect(laidOut(lines("#define GET(P) \\", "  f(«castToBytes(|»P«)|», \\", "    Name)"), 24)).toBe(
      lines("#define GET(P) \\", "  f(P, Name)"),
    );
  });
});

test("whatever the text and the edits, the tokens stay, and so does what is in a directive", () => {
  const piece = fc.constantFrom(
    ..."( ( ) ) { } [ ] , , ; = + - * < > ? : . -> && << if else return name aLongerName 1".split(" "),
    ...[
      '"a, b"',
      " ",
      " ",
      "\n",
      "\n    ",
      "\r\n",
      "\t",
      " /* c */ ",
      " // c\n",
      "\n#if A\n",
      "\n#define M(x) ",
      " \\\n ",
    ],
  );
  const text = (maxLength) => fc.array(piece, { maxLength, size: "max" }).map((pieces) => pieces.join(""));
  const spelled = (source, from, to) =>
    tokensOf(source, from, to).map(({ kind, text, start, end }) =>
      kind === "directive" ? spelled(source, start + 1, end) : text,
    );
  fc.assert(
    fc.property(fc.array(fc.tuple(text(15), text(3), text(6))), fc.nat(40), (parts, limit) => {
      const { original, edits } = parse(parts.map(([kept, old, added]) => `${kept}«${old}|${added}»`).join(""));
      expect(spelled(applyEdits(original, layOut(original, edits, limit)))).toEqual(
        spelled(applyEdits(original, edits)),
      );
    }),
    { numRuns: 300 },
  );
});

test.each([
  ["ColumnLimit: 100 # wide\nBasedOnStyle: LLVM\n", 100],
  ["\xef\xbb\xbfBasedOnStyle: 'Microsoft'\r\n", 120],
  ["BasedOnStyle: WebKit\n", 0],
  ["{ BasedOnStyle: Google, ColumnLimit: 90 }", 90],
  ["# ColumnLimit: 70\nRawStringFormats:\n  - Language: Cpp\n    BasedOnStyle: google\n", undefined],
  ["---\nLanguage: Java\nColumnLimit: 100\n---\nLanguage: Cpp\nColumnLimit: 110\n...\n", 110],
  ["---\nColumnLimit: 90\n---\nLanguage: Cpp\nIndentWidth: 4\n---\nLanguage: Proto\nColumnLimit: 70\n", 90],
  ["BasedOnStyle: InheritParentConfig\n", undefined],
  ["BasedOnStyle: LLVM\nDisableFormat: true\n", undefined],
])("the column limit of %j is %s", (text, limit) => expect(columnLimitOf(text)).toBe(limit));

describe("the habits of a file", () => {
  test("a call in a condition hangs from its innermost parenthesis", () => {
    expect(laidOut(lines("if (!(value = LLVMBuildLoad(«|type, »builder, p)))", "  fail();"), 44)).toBe(
      lines("if (!(value =", "          LLVMBuildLoad(type, builder, p)))", "  fail();"),
    );
  });

  const call = "B.Gep(«|ElementType, »Base, First, Second);";
  test("arguments get a line each where they never share one", () => {
    const habit = ["call(One,", "     Two,", "     Three);"];
    expect(laidOut(lines(...habit, call), 36)).toBe(
      lines(...habit, "B.Gep(ElementType,", "      Base,", "      First,", "      Second);"),
    );
  });

  test("arguments share lines where they do elsewhere", () => {
    const habit = ["call(One, Two,", "     Three);"];
    expect(laidOut(lines(...habit, call), 36)).toBe(
      lines(...habit, "B.Gep(ElementType, Base, First,", "      Second);"),
    );
  });

  test("a choice breaks after its operator where the file does", () => {
    const choice = "x = IsWide ? «Long|VeryLongName» : Short;";
    expect(laidOut(lines("y = c ?", "    a : b;", choice), 30)).toMatch(/[?:]\n +\w+.*;\n$/);
    expect(laidOut(lines(choice), 30)).toMatch(/\n +: Short;\n$/);
  });

  test("arguments that are joined to their function get no blank before them", () => {
    expect(laidOut(lines("x = B.Load", "  («Module->getGlobal(Name)|P»);"), 80)).toBe(lines("x = B.Load(P);"));
  });

  test("a statement keeps its own continuation indent", () => {
    const habit = ["a =", "  b;", "c =", "  d;"];
    expect(laidOut(lines(...habit, "LoadedValue =", "    Builder.Load(«|ElementType, »Slot);"), 35)).toBe(
      lines(...habit, "LoadedValue = Builder.Load(", "    ElementType, Slot);"),
    );
  });

  test("the backslashes of a short macro move together", () => {
    expect(
      laidOut(lines("#define LOAD(P)  \\", "  B.Load(«|Type, »P);     \\", "  B.Next();      \\", "  done()"), 80),
    ).toBe(lines("#define LOAD(P)    \\", "  B.Load(Type, P); \\", "  B.Next();        \\", "  done()"));
  });
});
