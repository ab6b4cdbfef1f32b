import { describe, expect, test } from "vitest";
import { run } from "../support/migrate.js";

describe.each([
  {
    file: "emit.rs",
    head: "use inkwell::builder::Builder;",
    comment: "//",
    noted: [
      'b.build_load(p, "a, b");',
      'unsafe { self.builder.build_gep(p, &[zero, one], "",) }',
      "LLVMBuildCall(b, f, args.as_mut_ptr(), 2, name);",
      "LLVMGetElementType(LLVMTypeOf(p));",
      "p.get_type() .get_element_type();",
      "CallableValue::try_from(p);",
    ],
    quiet: [
      'b.build_load(ty, p, "v");',
      "LLVMBuildCall2(b, ty, f, args, 2, name);",
      "fn LLVMBuildLoad(b: B, p: V, name: S);",
      "array_type.get_element_type();",
      "u32::try_from(n);",
      `let s: &'a str = r#"" b.build_load(p, n)"#; // b.build_load(p, n)`,
    ],
  },
  {
    file: "emit.py",
    head: "from llvmlite import ir",
    comment: "#",
    noted: [
      'self.builder.load(p, name="typ=")',
      "x = ir.IRBuilder(); x.load(p)",
      "x.gep(p, [zero, one], inbounds=True)",
      "p.type.pointee",
    ],
    quiet: [
      "builder.load(p, typ=t)",
      "builder.gep(p, [i], source_etype = t)",
      "json.load(f)",
      "pointee = 1",
      '"""builder.load(p)""" # builder.load(p)',
    ],
  },
])("$file", ({ file, head, comment, noted, quiet }) => {
  const findings = (...lines) => run(file, lines.join("\n")).findings.map(({ line, status }) => `${line} ${status}`);

  test.each(noted)("%s gets a note, but only where the bindings are used", (line) => {
    expect(findings(head, line)).toEqual(["2 note"]);
    expect(findings(`${comment} ${head}`, line)).toEqual([]);
    expect(findings(head, `${line} ${comment} opaquify-ignore`)).toEqual([]);
  });

  test.each(quiet)("%s gets none", (line) => {
    expect(findings(head, line)).toEqual([]);
  });
});
