import { expect, test } from "vitest";
import { run } from "../support/migrate.js";

const IMPORT = 'import llvm from "llvm-bindings";\n';

function notedNames(path, text) {
  const result = run(path, text);
  expect(result.text).toBe(text);
  expect(result.findings.every(({ rule, status }) => rule === "bindings-call" && status === "note")).toBe(true);
  return result.findings.map(({ offset }) => /^\w+/.exec(text.slice(offset))[0]);
}

test.each([
  ["a.ts", `${IMPORT}llvm.PointerType.get(t, 0);`],
  ["a.ts", 'import * as ll from "llvm-node";\nll.PointerType.get(t, 0);'],
  ["a.mts", 'import { PointerType as P } from "npm:llvm-bindings@0.4";\nP.get(t, 0);'],
  ["a.cts", 'import llvm = require("llvm-node");\nllvm.PointerType.get(t, 0);'],
  ["a.cjs", "const llvm = require('llvm-node');\nllvm.PointerType.get(t, 0);"],
  ["a.js", "const { PointerType } = require('llvm-node');\nPointerType.get(t, 0);"],
  ["a.mjs", 'const { default: llvm } = await import("llvm-bindings");\nllvm.PointerType.get(t, 0);'],
  ["a.TSX", `${IMPORT}const { PointerType: P } = llvm;\nconst view = <b>{P.get(t, 0)}</b>;`],
  ["a.ts", `\xef\xbb\xbf${IMPORT}// caf\xc3\xa9 \xc2\x85\r\nllvm.PointerType.get(t, 0);`],
])("follows the import in %s: %j", (path, text) => {
  expect(notedNames(path, text)).toEqual(["get"]);
});

test.each([
  ["builder.getInt8PtrTy()", "getInt8PtrTy"],
  ["llvm.Type.getInt32PtrTy(context, 1)", "getInt32PtrTy"],
  ["type?.getPointerTo()", "getPointerTo"],
  ["value.getType().getPointerElementType()", "getPointerElementType"],
  ['builder.createLoad(slot, "x")', "createLoad"],
  ["builder.createInBoundsGEP(base, [zero, one])", "createInBoundsGEP"],
])("notes %s", (code, name) => {
  expect(notedNames("a.ts", IMPORT + code)).toEqual([name]);
});

test.each([
  "builder.getInt8PtrTy(); // no import",
  '// import llvm from "llvm-bindings";\nbuilder.getInt8PtrTy();',
  'const name = "llvm-bindings";\nbuilder.getInt8PtrTy();',
  `${IMPORT}import { PointerType } from "./types";\nPointerType.get(t, 0);`,
  `${IMPORT}function f(llvm) { return llvm.PointerType.get(t, 0); }`,
  `${IMPORT}class Type { getPointerTo() {} }\nnew Type().getPointerTo();`,
  `${IMPORT}llvm.PointerType.get(this.context, 0); builder.getIntPtrTy(layout);`,
  `${IMPORT}builder.CreateLoad(pointee, slot); builder.CreateLoad(field.llType, slot, "x");`,
  `${IMPORT}builder.CreateGEP(...operands);`,
  `${IMPORT}const a = b, b = a; a.get(t, 0);`,
])("says nothing about %j", (text) => {
  expect(notedNames("a.ts", text)).toEqual([]);
});
