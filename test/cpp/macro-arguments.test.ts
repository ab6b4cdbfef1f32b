import { describe, expect, test } from "vitest";
import { changes, inC, inFile, migrateText } from "./support.js";

const at = (type) => `LLVMBuildIntToPtr(b, n, LLVMPointerType(${type}, 0), "")`;
const project = (macro, first, second, more = "") =>
  inC(`#define ${macro}
void f(LLVMBuilderRef b, LLVMValueRef n, LLVMTypeRef t, LLVMTypeRef u) {
  LLVMValueRef v, p = ${at("t")};
  ${first};
  p = ${at("u")};
  ${second};
}
${more}`);
const OLD = 'READ() v = LLVMBuildLoad(b, p, "")';

describe("a type that differs between the expansions of a macro", () => {
  changes(
    (parts) => project(...parts),
    [
      [
        "becomes its first argument",
        [OLD, "READ()", "READ()"],
        ['READ(p_type) v = LLVMBuildLoad2(b, p_type, p, "")', "READ(t)", "READ(u)"],
      ],
      [
        "becomes its last argument",
        ['READ(ptr) v = LLVMBuildLoad(b, ptr, "")', "READ(p)", "READ(p)"],
        ['READ(ptr, elem_type) v = LLVMBuildLoad2(b, elem_type, ptr, "")', "READ(p, t)", "READ(p, u)"],
      ],
    ],
  );

  test.each([
    ["is invoked by another macro", [OLD, "READ()", "READ()", "#define AGAIN() READ()\n"]],
    ["is invoked in a dead branch", [OLD, "READ()", "READ()", "#if 0\nREAD();\n#endif\n"]],
    ["has no parameter list", ['READ v = LLVMBuildLoad(b, p, "")', "READ", "READ"]],
    ["takes any number of arguments", ['READ(...) v = LLVMBuildLoad(b, p, "")', "READ()", "READ()"]],
  ])("is kept in a variable if the macro %s", (_, parts) => {
    const { text, manual } = migrateText(project(...parts));
    expect(manual).toEqual([]);
    expect(text).toContain(`${parts[0].split(" ")[0]} v = LLVMBuildLoad2(b, p_type, p, "")`);
    expect(text).toContain("p_type = u;");
  });

  test("is kept in a variable if --ignore forbids a parameter", () => {
    const { text } = migrateText(project(OLD, "READ()", "READ()"), { ignore: ["carry-parameter"] });
    expect(text).toContain("p_type = u;");
  });

  test("is no argument where it differs between the #if branches before one invocation", () => {
    const second = `\n#ifdef WIDE\n  p = ${at("t")}; if (n) {\n#else\n  if (v) {\n#endif\n  READ(); }`;
    expect(migrateText(project(OLD, "READ()", second)).text).not.toMatch(/READ\([tu]\); \}/);
  });

  test("goes to each invocation where one is inside another", () => {
    const text = inFile(`#define READ(P) B.CreateLoad(P)
void f(IRBuilder<> &B, Value *N, Type *T) { READ(READ(B.CreateIntToPtr(N, T->getPointerTo()->getPointerTo()))); }
`);
    expect(migrateText(text).text).toContain("READ(READ(B.CreateIntToPtr(N, B.getPtrTy()), B.getPtrTy()), T);");
  });
});
