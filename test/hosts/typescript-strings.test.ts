import { describe, expect, test } from "vitest";
import { run } from "../support/migrate.js";

/** `#{` stands for the start of a hole, which a linter would take for a mistake in a plain string. */
const source = (text) => text.replaceAll("#{", "$" + "{");
const migrated = (text, path = "emit.ts") => run(path, source(text));

describe("IR in a literal", () => {
  test.each([
    ['add("declare i32 @printf(i8*, ...)");', 'add("declare i32 @printf(ptr, ...)");'],
    ["add('  ret i32 addrspace(3)* %p\\n');", "add('  ret ptr addrspace(3) %p\\n');"],
    ["`#{r} = load #{t}, #{t}* #{p.name}, align 4`", "`#{r} = load #{t}, ptr #{p.name}, align 4`"],
    ["`store #{t} #{next()}, #{v.getType()}* #{p}`", "`store #{t} #{next()}, ptr #{p}`"],
    ["`store i8 0, i8 addrspace(#{space()})* #{p}`", "`store i8 0, ptr addrspace(#{space()}) #{p}`"],
    ["`%#{n++} = load i#{bits}, i#{bits}* %#{p}`", "`%#{n++} = load i#{bits}, ptr %#{p}`"],
    ["`call void @#{f}([#{n} x i8]* @s, %struct.#{s}** %q)`", "`call void @#{f}(ptr @s, ptr %q)`"],
    ["`#{indent}store #{t} #{v}, #{t}* #{p}`", "`#{indent}store #{t} #{v}, ptr #{p}`"],
    ["`#{indent}#{r} = load #{t}, #{t}* #{p}`", "`#{indent}#{r} = load #{t}, ptr #{p}`"],
    ["`define #{t}* @#{name}(i8* %self) {`", "`define ptr @#{name}(ptr %self) {`"],
    ["`%#{name} = type { i32, #{t}* }`", "`%#{name} = type { i32, ptr }`"],
    ["`@#{name} = internal global #{t}* null`", "`@#{name} = internal global ptr null`"],
    ['r + " = load " + t + ", " + t + "* " + p', 'r + " = load " + t + ", ptr " + p'],
    ["\"store i8 0, i8 addrspace(\" + n + ')* %p'", "\"store i8 0, ptr addrspace(\" + n + ') %p'"],
    ['"declare void @f(i8*,\\n" +\n  "  i32*)"', '"declare void @f(ptr,\\n" +\n  "  ptr)"'],
    ['"declare void @f(%\\"a b\\"* %x)"', '"declare void @f(ptr %x)"'],
    [
      'String.raw`@s = global { [1 x i8], i8* } { [1 x i8] c"\\22", i8* null }`',
      'String.raw`@s = global { [1 x i8], ptr } { [1 x i8] c"\\22", ptr null }`',
    ],
    [
      "`#{head}\n%x = load i8, i8* %p\n#{big ? `store i8 0, i8* %p` : ''}`",
      "`#{head}\n%x = load i8, ptr %p\n#{big ? `store i8 0, ptr %p` : ''}`",
    ],
    ["`declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)`", "`declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)`"],
    [
      "\xef\xbb\xbf// \xc3\xa9\r\nf(`\r\ndeclare void @f(i8*) ; \xe2\x80\xa8\r\n`)",
      "\xef\xbb\xbf// \xc3\xa9\r\nf(`\r\ndeclare void @f(ptr) ; \xe2\x80\xa8\r\n`)",
    ],
  ])("%j is migrated", (before, after) => {
    const result = migrated(before);
    expect(result.text).toBe(source(after));
    expect([...result.manual, ...result.notes]).toEqual([]);
  });

  test.each(["emit.js", "emit.mjs", "emit.cts", "emit.jsx", "EMIT.TSX"])("is found in %s", (path) => {
    expect(migrated('f("declare void @f(i8*)");', path).text).toBe('f("declare void @f(ptr)");');
  });

  test("is migrated beside a syntax error", () => {
    expect(migrated('let = = 1;\nf("declare void @f(i8*)");').text).toContain("@f(ptr)");
  });

  test.each([
    ["a call", "`store i8 0, #{declareType(t)}* %p`"],
    ["an increment", "`store i8 0, #{types[i++]}* %p`"],
    ["a comment", "`store i8 0, #{t /* why */}* %p`"],
    ["what may be an address space", "`store i8 0, i8 #{space}* %p`"],
    ["what may be an address space", "`store i8 0, i8#{space}* %p`"],
    ["what may be an address space", "`store i8 0, #{t}#{space}* %p`"],
    ["what may be an address space", "`store i8 0, #{t} #{space}* %p`"],
    ["what may be a factor", "`#{r} = add #{a}, #{b} * #{c}`"],
    ["what may be a factor", "`#{r} = add #{a}, #{b}*#{c}`"],
    ["a change of quotes", "'store i8 0, ' + t + \"* %p\""],
  ])("is reported where the edit would drop %s: %s", (_, text) => {
    const result = migrated(text);
    expect(result.text).toBe(source(text));
    expect(result.manual).toHaveLength(1);
  });

  test("may be a chain of thousands of literals", () => {
    const chain = (type) => Array.from({ length: 3000 }, (_, i) => `"declare void @f${i}(${type})\\n"`).join(" +\n");
    expect(migrated(chain("i8*")).text).toBe(chain("ptr"));
  });

  test("nested past the limit is refused", () => {
    const text = `${"(".repeat(50_000)}"declare void @f(i8*)"${")".repeat(50_000)}`;
    expect(() => migrated(text)).toThrow("limit of 1,000");
  });
});

describe("what is not provably IR", () => {
  const EMITS = "emit(`#{name} = alloca i32`);\n";
  const FRAGMENTS = [
    'const type = "i8*";',
    "const type = `#{base}*`;",
    'const type = base + "*";',
    "const operand = `#{base}* #{name}`;",
    "const type = `[#{n} x i8]*`;",
    'type Name = "i32 addrspace(1)*";',
    'const name = "llvm.memcpy.p0i8.p0i8.i64";',
    'if (value.type.endsWith("*")) load();',
    'type += "*";',
    'const pointee = type.replace(/\\*$/, "");',
    "expect(ir).toMatch(/load i32, i32\\* %x/);",
  ];

  test.each(FRAGMENTS)("%s gets a note in a file that emits IR", (code) => {
    const result = migrated(EMITS + code);
    expect(result.text).toBe(source(EMITS + code));
    expect(result.findings).toMatchObject([{ rule: "string-fragment", status: "note", line: 2 }]);
  });

  test.each(["`i8* #{name}`", "`getelementptr (#{t}, #{t}* #{g}, i32 1) to`"])(
    "%s shows that its file emits IR",
    (code) => {
      expect(migrated(`f(${code});\nconst type = "i32*";`).notes.at(-1)).toMatchObject({ line: 2 });
    },
  );

  test("gets nothing in any other file", () => {
    expect(migrated(`${FRAGMENTS.slice(0, 5).join("\n")}\nlog(\`load #{name}*\`);`).findings).toEqual([]);
  });

  test.each([
    'if (operator === "*") multiply();',
    "glob(`#{dir}/*`, `**#{bold}**`, `#{a} * #{b}`, `#{a}*#{b}`);",
    'query("select * from t where a = b*c"); log("call int* f(char* s)");',
    "// declare i32 @puts(i8*)",
    "const pattern = /i8*/, product = i8 * 2;",
  ])("%s gets nothing", (code) => {
    expect(migrated(EMITS + code).findings).toEqual([]);
  });
});
