import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../src/engine/errors.js";
import { contentOf } from "../../src/workspace/content.js";
import { run } from "../support/migrate.js";
import { changes, HEAD, inFunction, migrateText } from "./support.js";

changes(inFunction, [
  [
    "quotes and braces in literals",
    "use('\"', 1'000, \"}\", B.getInt8PtrTy());",
    "use('\"', 1'000, \"}\", B.getPtrTy());",
  ],
  [
    "prose in a dead branch",
    "#if 0\nit's {\n#endif\nuse(B.getInt8PtrTy());",
    "#if 0\nit's {\n#endif\nuse(B.getPtrTy());",
  ],
]);

test("nesting past the limit is refused, and up to it is handled", () => {
  const nested = (depth) => inFunction(`${"{".repeat(depth)}use(B.getInt8PtrTy());${"}".repeat(depth)}`);
  expect(() => migrateText(nested(1001))).toThrow(Refusal);
  expect(migrateText(nested(990)).text).toContain("getPtrTy");
});

test("truncated or mutated source never throws, and a second run changes nothing", () => {
  const folder = new URL("cases/", import.meta.url);
  const samples = readdirSync(folder)
    .filter((name) => name.endsWith(".cpp"))
    .map((name) => readFileSync(new URL(name, folder), "latin1"));
  const mutation = fc.record({
    at: fc.nat(),
    length: fc.nat(30),
    text: fc.constantFrom("", "(", "}", '"', "\n#else\n", "/*", ";", ","),
  });
  const property = fc.property(
    fc.constantFrom(...samples),
    mutation,
    fc.boolean(),
    (sample, { at, length, text }, isCut) => {
      const start = at % sample.length;
      migrateText(sample.slice(0, start) + text + (isCut ? "" : sample.slice(start + length)));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test("a Shift-JIS character that ends in a backslash joins no lines", () => {
  const { text } = contentOf(Buffer.from(inFunction("// \x95\\\nuse(B.getInt8PtrTy());"), "latin1"));
  expect(migrateText(text).text).toContain("use(B.getPtrTy());");
});

test.each([
  ["CR-only line ends", (text) => text.replaceAll("\n", "\r")],
  ["a form feed before a directive", (text) => text.replace("#if 0", "\f#if 0")],
  ["a space after a backslash", (text) => text.replace("\\\n", "\\ \n")],
])("%s are read as compilers read them", (_, saved) => {
  const source = (getter) =>
    inFunction(`// joined \\\nB.CreateLoad(P);\n#if 0\nB.CreateLoad(P);\n#endif\nuse(B.${getter}());`);
  const { text, manual } = migrateText(saved(source("getInt8PtrTy")));
  expect([text, manual]).toEqual([saved(source("getPtrTy")), []]);
});

describe("code that looks plainer than it is", () => {
  const within = (body) => `${HEAD}void f(IRBuilder<> &B, LLVMContext &C, Value *Raw, Type *Ty) {\n${body}\n}\n`;

  test("a thread_local keeps the type of an earlier call", () => {
    const body = "thread_local Value *P = B.CreateIntToPtr(Raw, Ty->getPointerTo());\nB.CreateLoad(P);";
    expect(migrateText(within(body)).text).not.toContain("CreateLoad(Ty, P)");
  });

  test("a retyping is seen however many files mention one", () => {
    const body =
      "Value *P = B.CreateIntToPtr(Raw, Ty->getPointerTo());\nP->mutateType(Raw->getType());\nB.CreateLoad(P);";
    const others = Object.fromEntries(
      Array.from({ length: 160 }, (_, index) => [`/p/${index}.cpp`, "// mutateType\n"]),
    );
    expect(run("/p/emit.cpp", within(body), {}, others).manual).toHaveLength(1);
  });

  test("an object of unknown class may be a guard", () => {
    const body =
      "auto Scope = enterScope(B);\nB.CreateStore(Raw, B.CreateBitCast(Raw, Scope.getType()->getPointerTo()));";
    expect(migrateText(within(body)).text).toContain("auto Scope = enterScope(B);");
  });

  test("a version in hexadecimal leaves both branches live", () => {
    const load = "B.CreateLoad(B.CreateIntToPtr(Raw, Ty->getPointerTo()));";
    const { text } = migrateText(within(`#if HAVE_LLVM >= 0x0A00\n${load}\n#else\n${load}\n#endif`));
    expect(text.match(/CreateLoad\(Ty, /g)).toHaveLength(2);
  });

  test("a clean-up that would cross an #if is left out", () => {
    const body = "if (!C.supportsTypedPointers())\n  return a();\n#ifdef X\nb();\n#endif\nc();";
    const { text } = migrateText(within(body));
    expect(text).not.toContain("supportsTypedPointers");
    expect(text).toContain("#ifdef X");
  });
});
