import { expect, test } from "vitest";
import { migrateAll } from "../support/migrate.js";
import { HEAD } from "./support.js";

const HEADER = `${HEAD}struct Frame {\n  Value *Slot;\n};\nValue *fromElsewhere();\n`;
const USE = `#include "frame.h"
void open(IRBuilder<> &B, Frame &F) { F.Slot = B.CreateAlloca(B.getInt32Ty()); }
Value *read(IRBuilder<> &B, Frame &F) { return B.CreateLoad(F.Slot); }
`;

function isReportedBeside(code) {
  const files = { "/p/frame.h": HEADER, "/p/use.cpp": USE, "/p/other.cpp": `#include "frame.h"\n${code}\n` };
  return migrateAll(files)["/p/use.cpp"].findings.some(({ status }) => status === "manual");
}

test.each([
  ["after an arrow", "void f(Frame *F) { F->Slot = fromElsewhere(); }"],
  ["after a dot that a macro adds", "#define SET(o, m) o.m = fromElsewhere()\nvoid f(Frame &F) { SET(F, Slot); }"],
  ["by a pasted name", "#define SET(o, a) o.a##ot = fromElsewhere()\nvoid f(Frame &F) { SET(F, Sl); }"],
  ["in a derived class", "struct D : Frame { void f(); };\nvoid D::f() { Slot = fromElsewhere(); }"],
  ["in a class whose base is out of sight", "struct D : Hidden { void f() { Slot = fromElsewhere(); } };"],
  ["in a class that is out of sight", "void Hidden::f() { Slot = fromElsewhere(); }"],
  ["in a local class", "void f() { struct D : Frame { void g() { Slot = fromElsewhere(); } }; }"],
  [
    "in a class that one configuration derives",
    "#ifdef A\nstruct D { void f(); };\n#else\nstruct D : Frame { void f(); };\n#endif\nvoid D::f() { Slot = fromElsewhere(); }",
  ],
  ["through a pointer to it", "void f(Frame &F) { auto M = &Frame::Slot; F.*M = fromElsewhere(); }"],
])("a member's writer counts %s", (_, code) => {
  expect(isReportedBeside(code)).toBe(true);
});

test.each([
  ["a local", "void f() { Value *Slot; Slot = fromElsewhere(); }"],
  ["a local of another class's method", "struct D { void f(Value *Slot) { Slot = fromElsewhere(); } };"],
  ["another class's member", "struct D { Value *Slot; void f() { Slot = fromElsewhere(); } };"],
])("%s with a member's name is not its writer", (_, code) => {
  expect(isReportedBeside(code)).toBe(false);
});
