// FUZZ_RUNS=1000000 FUZZ_SEED=7 makes a long run of these.
import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { remangle } from "../../src/ir/intrinsics/mangling.js";
import { lex } from "../../src/ir/syntax/lexer.js";
import { applyEdits } from "../../src/text/edits.js";
import { run } from "../support/migrate.js";
import { changes } from "./support.js";
import { anyPointer, anyType, mangle, print } from "./type-model.js";

const settings = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 400) };
const property = (name, ...parts) => test(name, () => fc.assert(fc.property(...parts), settings), 3_600_000);

const places = fc.constantFrom(
  (type) => `@g = external global ${type}`,
  (type) => `declare ${type} @f(${type} %a, ${type})`,
  (type) => `; %v = load ${type}, ptr %p`,
  (type) => `; CHECK: store ${type} [[V]], ptr %p`,
);

property("types agree with the model", anyType, places, fc.constantFrom("", " "), (type, place, gap) => {
  changes(place(print(type, false, gap)), place(print(type, true)));
});

property("an attribute takes the model's pointee", anyPointer, (pointer) => {
  changes(
    `declare void @f(${print(pointer, false)} byval)`,
    `declare void @f(${print(pointer, true)} byval(${print(pointer.pointee, true)}))`,
  );
});

property("suffixes agree with the model", anyType, anyType, fc.constantFrom("ssa.copy", "fork.op"), (a, b, name) => {
  const declaration = (opaque) =>
    `declare ${print(a, opaque)} @llvm.${name}.${mangle(a, opaque)}.${mangle(b, opaque)}(${print(b, opaque)})`;
  changes(declaration(false), declaration(true));
});

const PIECES = [
  ...'*()[]{}<>,;"\\%@!=`: \n\r\x01\xff',
  ...[
    "{{",
    "}}",
    "[[",
    "]]",
    "{{.*}}",
    "[[T:%.*]]",
    "[[T]]",
    " to ",
    "i8",
    "i8*",
    "ptr",
    " addrspace(1)",
    " x ",
    "%0",
    "%c",
  ],
  ...[
    "bitcast (",
    "getelementptr (",
    "load ",
    "call ",
    " byval",
    "declare ",
    "define ",
    "; CHECK: ",
    "; CHECK-NEXT: ",
    "; RUN: not llvm-as",
  ],
  ...["@llvm.memcpy.", "p0", "p0i8", "s_", "sl_", "f_", "s", "f", ".", "v2", "vararg", "%c = bitcast i8* %p to i8*\n"],
];
const soup = fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: "max" }).map((pieces) => pieces.join(""));

property("tokens are in order and brackets pair up", soup, fc.constantFrom("code", "check"), (text, dialect) => {
  const tokens = lex(text, { start: 0, end: text.length }, dialect);
  for (const [index, { start, end, partner }] of tokens.entries()) {
    expect((tokens[index - 1]?.end ?? 0) <= start && start < end && end <= text.length).toBe(true);
    expect(partner < 0 || tokens[partner].partner === index).toBe(true);
  }
});

const NAME_PIECES = [
  "p0",
  "p12",
  "i8",
  "f32",
  "s_",
  "sl_",
  "f_",
  "s",
  "f",
  ".",
  "v2",
  "a4",
  "nxv1",
  "vararg",
  "isVoid",
  "x",
  "#",
  "~",
];
property(
  "remangling any name only shortens it, and once",
  fc.array(fc.constantFrom(...NAME_PIECES), { maxLength: 16 }),
  (pieces) => {
    const opaque = (name) => applyEdits(name, remangle(name, new Map(), true));
    const name = `llvm.memcpy.${pieces.join("")}`;
    expect(opaque(name).length).toBeLessThanOrEqual(name.length);
    expect(opaque(opaque(name))).toBe(opaque(name));
  },
);

const folder = new URL("../fixtures/ir/", import.meta.url);
const samples = readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder), "latin1")]);
const mutation = fc.tuple(fc.nat(), fc.constantFrom(0, 0, 1, 3, 12, 5000), fc.constantFrom("", ...PIECES));

/** `run` also checks that a second run changes nothing. */
function survives(path, text, dropIrCasts) {
  const result = run(path, text, { dropIrCasts });
  expect(applyEdits(text, result.edits)).toBe(result.text);
}

property(
  "mutated and truncated samples settle",
  fc.constantFrom(...samples),
  fc.array(mutation, { maxLength: 6 }),
  fc.boolean(),
  ([name, sample], mutations, drop) => {
    const mutate = (text, [place, length, piece]) => {
      const at = place % (text.length + 1);
      return text.slice(0, at) + piece + text.slice(at + length);
    };
    survives(name, mutations.reduce(mutate, sample), drop);
  },
);

property(
  "any run of IR's pieces settles",
  soup,
  fc.constantFrom("", "; CHECK: ", "define void @f() {\n"),
  fc.boolean(),
  (text, head, drop) => {
    survives("a.ll", `${head}${text}\n}\n`, drop);
  },
);

test.each([
  "define@f=bitcast i8*\np=bitcast i2*1 to i8*\n}",
  "define@3=bitcast i2*p to i6*=bitcast i6*e to i8*}",
  "define@c%e*=bitcast i8*p to i8*}",
  "define@f %a=bitcast i8*\n%b=bitcast i2*1 to i8*\n}",
  "@llvm.objectsize.p0i\x01*",
])("%j, which a long run found, settles", (text) => survives("a.ll", text, true));
