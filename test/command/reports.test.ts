import { describe, expect, test } from "vitest";
import { AS_TERMINAL, cpp, folder, OPAQUE, TYPED } from "../support/command.js";
import { sabotagedCommand } from "../support/sabotaged-build.js";

const cli = await sabotagedCommand();
const terminal = { cli, preload: AS_TERMINAL };
const monochrome = { ...terminal, env: { NO_COLOR: "1" } };

test("JSON has the released fields, with columns in bytes of the file as it was read", () => {
  const dir = folder({ "lib/a.ll": `\n@"é" = global i8* null\n`, "done.ll": OPAQUE });
  expect(dir.report(["--write", ".", "nope"])).toEqual({
    version: 1,
    files: [
      {
        path: "lib/a.ll",
        findings: [{ rule: "ir-pointer-type", status: "fixed", line: 2, column: 16, message: expect.any(String) }],
      },
    ],
    errors: [{ path: "nope", message: "cannot read: no such file or directory" }],
    skipped: [],
    summary: { files: 2, changed: 1, fixed: 1, manual: 0, note: 0, errors: 1 },
  });
});

describe("SARIF", () => {
  const runOf = (dir, options) => JSON.parse(dir.opaquify(["--format", "sarif"], options).stdout).runs[0];

  test("has encoded names, declared rules, and columns in UTF-16 units after any byte order mark", () => {
    const run = runOf(folder({ "a b#é.ll": '\ufeff@"é🙂" = global i8* null\n' }));
    const [{ ruleId, locations }] = run.results;
    expect(run.columnKind).toBe("utf16CodeUnits");
    expect(run.tool.driver.rules.map(({ id }) => id)).toContain(ruleId);
    expect(locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: "a%20b%23%C3%A9.ll", uriBaseId: "%SRCROOT%" },
      region: { startLine: 1, startColumn: 17 },
    });
  });

  test("has fixes that together equal --write", () => {
    const text = cpp('use("é🙂", B.CreateBitCast(P,', "    B.getInt8PtrTy()), B.getInt8PtrTy(1));", "B.CreateLoad(P);");
    const dir = folder({ "a.cpp": text });
    const offsetOf = (line, column) =>
      text
        .split(/(?<=\n)/)
        .slice(0, line - 1)
        .join("").length +
      column -
      1;
    const edits = runOf(dir)
      .results.flatMap((result) => result.fixes?.[0].artifactChanges[0].replacements ?? [])
      .map(({ deletedRegion: at, insertedContent }) => [
        offsetOf(at.startLine, at.startColumn),
        offsetOf(at.endLine, at.endColumn),
        insertedContent.text,
      ])
      .sort(([a], [b]) => b - a);
    dir.opaquify(["--write"]);
    expect(edits.length).toBeGreaterThan(1);
    expect(
      edits.reduce((result, [start, end, added]) => result.slice(0, start) + added + result.slice(end), text),
    ).toBe(dir.read("a.cpp"));
  });

  test("escapes braces, and tells of a file that failed", () => {
    const { results, invocations } = runOf(folder({ "a.ll": "; QUOTE {0}\n", "b.ll": "; THROW\n" }), { cli });
    expect(results).toMatchObject([
      { level: "error", message: { text: "QUOTE {{0}}" }, properties: { status: "manual" } },
    ]);
    expect(invocations).toMatchObject([
      { executionSuccessful: false, toolExecutionNotifications: [{ level: "error" }] },
    ]);
  });
});

test("GitHub annotations escape names and messages", () => {
  const { stdout } = folder({ "a,b:\n%.ll": "; QUOTE 100%\r::error::x\n" }).opaquify(["--format", "github"], { cli });
  expect(stdout).toBe(
    "::error file=a%2Cb%3A%0A%25.ll,line=1,col=3,title=opaquify manual [test-rule]::QUOTE 100%25%0D::error::x\n",
  );
});

describe("control characters in names and source", () => {
  const HOSTILE = "\x1b[2J\x07\u009b\u202e\x7f";
  const files = { [`${HOSTILE}.ll`]: `; QUOTE ${HOSTILE}\n${TYPED}`, [`${HOSTILE}.cpp`]: "\0" };

  test.each([[[]], [["--check"]], ...["json", "sarif", "github"].map((format) => [["--format", format]])])(
    "never reach a terminal: %j",
    (args) => {
      const { stdout, stderr } = folder(files).opaquify([...args, ".", `missing${HOSTILE}`], monochrome);
      expect(stdout).toContain("QUOTE");
      expect((stdout + stderr).replace(/[\n\t]/g, "")).not.toMatch(/[\p{Cc}\u202e]/u);
    },
  );

  test("survive in JSON", () => {
    expect(folder(files).report([], { cli }).files[0]).toMatchObject({
      path: `${HOSTILE}.ll`,
      findings: [{ message: `QUOTE ${HOSTILE}` }, {}],
    });
  });
});

describe("a terminal", () => {
  test("gets a coloured diff; a pipe and NO_COLOR get no escape code", () => {
    const dir = folder({ "a.ll": `${TYPED}; QUOTE\n` });
    expect(dir.opaquify([], terminal).stdout).toContain(
      `\x1b[31m-${TYPED.trim()}\x1b[0m\n\x1b[32m+${OPAQUE.trim()}\x1b[0m\n`,
    );
    for (const options of [monochrome, { cli, env: { FORCE_COLOR: "1" } }]) {
      const { stdout, stderr } = dir.opaquify([], options);
      expect(stdout + stderr).not.toContain("\x1b");
    }
  });

  test("gets the source of a manual finding, with a caret under it past tabs and wide letters", () => {
    const dir = folder({ "a.ll": "\n\t; é表 QUOTE\r\n" });
    expect(dir.opaquify([], monochrome).stderr).toContain("     2 |     ; é表 QUOTE\n       |           ^\n");
    expect(dir.opaquify([], { cli }).stderr).not.toContain("^");
  });

  test("gets a long line cut around the caret", () => {
    const { stderr } = folder({ "a.ll": `; ${"x".repeat(5000)}QUOTE${"y".repeat(100)}\n` }).opaquify([], monochrome);
    const [source, caret] = stderr.split("\n").filter((line) => line.includes(" | "));
    expect(source).toMatch(/^ +1 \| \.\.\.x+QUOTEy+\.\.\.$/);
    expect([source.length, caret.indexOf("^")]).toEqual([80, source.indexOf("QUOTE")]);
  });

  test("gets a progress bar once a run is long, which is gone before the summary", () => {
    const dir = folder({ "a.ll": TYPED, "b.ll": TYPED });
    const slowClock = "let now = 0; Date.now = () => (now += 2000);";
    expect(dir.opaquify([], { preload: AS_TERMINAL + slowClock }).stderr).toMatch(
      /\r\[#{20}-{20}\] 1\/2 files\r +\r.*2\/2 files\r +\r\n/s,
    );
    expect(dir.opaquify([], { preload: `${AS_TERMINAL}Date.now = () => 0;` }).stderr).not.toContain("\r");
    expect(dir.opaquify([], { preload: slowClock }).stderr).not.toContain("\r");
  });
});

test("the summary of a large tree names the directories with the most manual work", () => {
  const files = Object.fromEntries(
    Array.from({ length: 21 }, (_, index) => [`${index < 3 ? "few" : "lib/most"}/${index}.ll`, "; QUOTE\n"]),
  );
  const { stderr } = folder(files).opaquify([], { cli });
  expect(stderr).toMatch(/Most manual work:\n +18 {2}lib\/most\n +3 {2}few\n/);
  expect(stderr).toContain("Settle 21 manual findings");
});

test("the summary counts the casts that --assume-same-address-space would drop", () => {
  const dir = folder({ "a.cpp": cpp("use(B.CreatePointerCast(P, B.getInt8PtrTy()));") });
  expect(dir.opaquify().stderr).toContain("--assume-same-address-space would drop 1 more cast.");
  expect(dir.opaquify(["--assume-same-address-space"]).stdout).toContain("+  use(P);");
});

test("after --write a finding points into the new text, and in JSON into the old", () => {
  const text =
    "declare i8* @llvm.ptrmask.p0i8.i64(i8*, i64)\ndeclare i32* @llvm.ptrmask.p0i32.i64(i32*, i64)\n@g = global i32* null ; QUOTE\n";
  expect(folder({ "a.ll": text }).opaquify(["--write"], { cli }).stderr).toContain("a.ll:2:24: manual: QUOTE");
  const { findings } = folder({ "a.ll": text }).report(["--write"], { cli }).files[0];
  expect(findings.at(-1)).toMatchObject({ line: 3, column: 25, status: "manual" });
});
