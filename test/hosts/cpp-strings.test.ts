import { expect, test } from "vitest";
import { run } from "../support/migrate.js";

const migrated = (body) => run("emit.cpp", `void emit(std::ostream &o) {\n  ${body}\n}\n`);

test.each([
  String.raw`o << "  store i32 " << value << ", i32* " << slot(a, b + 1) << "\n";`,
  `o << name << " = load i32, i32* " << slot << std::endl << "ret i32* " << name << '\\n';`,
  `return "  store i32 " + value + ", i32* " + slot;`,
  `text += std::string("%v = load i32, ") + "i32* " + names[i];`,
  `emit(1, "declare i32* @" + name + "(i32*)", 2);`,
  `o << "  store i32 0, " // the slot\n << "i32* %p";`,
])("the pieces are one text: %s", (body) => {
  const { text, manual, notes } = migrated(body);
  expect(text).toContain(body.replaceAll("i32*", "ptr"));
  expect([...manual, ...notes]).toEqual([]);
});

test.each([
  `o << "  %v = load " << type << ", " << type << "* " << slot;`,
  `o << "  store i32 0, i32" << '*' << " %p";`,
  `o << "  store i32 0, i32 " SPACE "* %p";`,
])("a pointer with a part that is no literal is manual: %s", (body) => {
  const { text, manual } = migrated(body);
  expect(text).toContain(body);
  expect(manual.map(({ rule }) => rule)).toEqual(["ir-pointer-type"]);
});

test("in a file that builds IR, a piece that stands alone gets a note", () => {
  const { notes } = migrated(`o << "declare void @" << name << "(";\n  o << (isWide ? "i64*" : "i32");`);
  expect(notes.map(({ line, rule }) => `${line} ${rule}`)).toEqual(["3 string-fragment"]);
});

test.each([
  `o << "cannot store " << value << " in a float* " << slot; o << "%x = add i32 1, 2";`,
  `o << "size " << a << " * " << b; f("store i32 0, ptr %p", "char*");`,
])("prose stays: %s", (body) => {
  expect(migrated(body).findings).toEqual([]);
});
