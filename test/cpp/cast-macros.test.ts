import { describe, expect, test } from "vitest";
import { inC, migrateText } from "./support.js";

const CAST = 'p = LLVMBuildBitCast(b, p, type, "")';
const CHECKED = `do { if (!(${CAST})) goto fail; } while (0)`;
const [WORDS, BYTES] = ["LLVMInt32Type()", "LLVMInt8Type()"].map((type) => `CAST(LLVMPointerType(${type}, 0));`);
const STORE = "  if (!(v = LLVMBuildStore(b, v, p))) goto fail;\n";

const file = (head, body) =>
  inC(`
${head}int f(LLVMBuilderRef b, LLVMValueRef p, LLVMValueRef v, LLVMTypeRef t, int n) {
${body}  return n;
fail:
  return !t;
}
`);
const define = (body) => `#define CAST(type) ${body}\n\n`;

describe("a macro that only casts a variable", () => {
  test.each([
    CAST,
    CHECKED,
    `do { ${CAST}; } while (0)`,
    `\\\n  do { \\\n    ${CAST}; \\\n    if (!p) goto fail; \\\n  } while (0)`,
  ])("goes with its uses: %s", (body) => {
    const { text, manual } = migrateText(file(define(body), `  ${WORDS}\n${STORE}  ${BYTES}\n${STORE}`));
    expect(text).toBe(file("", STORE + STORE));
    expect(manual).toEqual([]);
  });

  test("takes a branch that it was all of", () => {
    const { text } = migrateText(file(define(CHECKED), `  if (n)\n    ${WORDS}\n${STORE}`));
    expect(text).toBe(file("", STORE));
  });

  test("leaves its types to the load that follows", () => {
    const load = '  LLVMBuildLoad(b, p, "");\n';
    const { text, manual } = migrateText(
      file(define(CHECKED), `  if (n)\n    ${WORDS}\n  else\n    ${BYTES}\n${load}${STORE}`),
    );
    expect(text).not.toContain("CAST");
    expect(text).toMatch(/if \(n\) \{\s+p_type = LLVMInt32Type\(\);\s+\} else \{\s+p_type = LLVMInt8Type\(\);\s+\}/);
    expect(text).toContain('LLVMBuildLoad2(b, p_type, p, "")');
    expect(manual).toEqual([]);
  });

  const use = `  ${WORDS}\n`;
  test.each([
    ["one use may cast to a number", define(CHECKED), `${use}  CAST(t);\n${STORE}`],
    ["an argument has an effect", define(CHECKED), `${use}  CAST(LLVMPointerType(t, n++));\n${STORE}`],
    ["it does more", define(`do { if (!(${CAST})) goto fail; n++; } while (0)`), use + STORE],
    ["it does more before", define(`n++; ${CHECKED}`), use + STORE],
    ["it does more after", define(`${CHECKED}; n++`), use + STORE],
    ["its loop repeats", define(`do { ${CAST}; } while (n--)`), use + STORE],
    ["its value is used", define(CAST), `${use}  v = ${BYTES}\n${STORE}`],
    ["a dead branch uses it", define(CHECKED), `${use}#if 0\n${use}#endif\n${STORE}`],
    ["another macro uses it", `${define(CHECKED)}#define OTHER(t) CAST(t)\n`, use + STORE],
    ["a comment describes it", `/* Casts p. */\n${define(CHECKED)}`, use + STORE],
    ["it holds a label's only jump", define(CHECKED), `${use}  LLVMBuildStore(b, v, p);\n`],
    ["a label would end its block", define(CHECKED), `  switch (n) { case 1: ${WORDS} ${BYTES} }\n${STORE}`],
    ["a use is suppressed", define(CHECKED), `${use}  // opaquify-ignore-next-line\n${use}${STORE}`],
    [
      "an unfixed load needs its record",
      define(CHECKED),
      `  if (n) { ${WORDS} n++; }\n  LLVMBuildLoad(b, p, "");\n${STORE}`,
    ],
  ])("stays where %s", (_, head, body) => {
    const { text } = migrateText(file(head, body));
    expect(text).toContain("#define CAST(type)");
    expect(text.match(/\bCAST\(/g)).toEqual((head + body).match(/\bCAST\(/g));
  });
});
