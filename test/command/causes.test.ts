import { expect, test } from "vitest";
import { Agenda } from "../../src/report/agenda.js";
import { render } from "../../src/report/render.js";
import { PLAIN } from "../../src/report/style.js";
import { summaryOf } from "../../src/report/summary.js";
import { countsOf, Tally } from "../../src/report/tally.js";
import { applyEdits } from "../../src/text/edits.js";
import { asBytes, contentOf } from "../../src/workspace/content.js";

const SITE = "  use(B.CreateLoad(Slot));\n";

const causeAt = (line, more = {}) => ({
  path: "lib/read.h",
  line,
  column: 20,
  writtenLine: line + 100,
  sourceLine: "Value *read(Value *Slot);",
  reason: "The callers of `read` pass pointers to different types.",
  remedy: "Add a parameter for the type of `Slot`.",
  ...more,
});

/** A file with one of these findings on each line. */
function file(name, findings, edits = []) {
  const content = contentOf(Buffer.from(SITE.repeat(findings.length)));
  const all = findings.map((finding, index) => ({
    rule: "load-type",
    status: "manual",
    offset: index * SITE.length + SITE.indexOf("CreateLoad"),
    message: "The type is not proven.",
    ...finding,
  }));
  const migration = {
    text: applyEdits(content.text, edits),
    edits,
    findings: all,
    hints: { deferred: 0, assumable: 0 },
  };
  return { name, diffName: name, content, migration };
}

const times = (count, finding) => Array.from({ length: count }, () => finding);

function onTerminal(files, { columns = 80, form = "diff", hasColour = false } = {}) {
  const style = { isTerminal: true, hasColour, columns };
  const [agenda, tally] = [new Agenda(), new Tally()];
  for (const report of files) {
    agenda.add(structuredClone(render(report, { form, stdout: PLAIN, stderr: style }).items));
    tally.add(report.name, countsOf(report.migration));
    tally.summary.files++;
  }
  return agenda.text(tally, style) + summaryOf(tally, { wrote: false, advice: agenda.advice() }, style);
}

function piped(report, form) {
  const { stdout = [], stderr = [] } = render(report, { form, stdout: PLAIN, stderr: PLAIN });
  return Buffer.concat([...stdout, ...stderr]).toString();
}

const MIXED = [
  file("a.cpp", [
    {},
    { cause: causeAt(7) },
    ...times(4, { status: "note", rule: "pointer-comparison", message: "Look." }),
  ]),
  file("b.cpp", [{ cause: causeAt(3), rule: "gep-type" }, ...times(4, { cause: causeAt(3) })]),
  file("c.cpp", [...times(3, { cause: causeAt(3) }), { status: "note", rule: "pointer-comparison" }]),
];

test("a terminal gets a few notes, then manual findings by cause, largest first", () => {
  expect(onTerminal(MIXED)).toMatchInlineSnapshot(`
    "
    a.cpp:3:9: note: Look. [pointer-comparison]
    a.cpp:4:9: note: Look. [pointer-comparison]
    a.cpp:5:9: note: Look. [pointer-comparison]
        and 2 more notes: --check lists them, marked [pointer-comparison].

    10 manual findings come down to 3 decisions, the largest first.

    lib/read.h:3:20: manual: The callers of \`read\` pass pointers to different types.
         3 | Value *read(Value *Slot);
           |                    ^
        Add a parameter for the type of \`Slot\`.
        That would settle 8 findings [gep-type, load-type]:
          b.cpp:1:9  use(B.CreateLoad(Slot));
          b.cpp:2:9  use(B.CreateLoad(Slot));
          b.cpp:3:9  use(B.CreateLoad(Slot));
          b.cpp:4:9  use(B.CreateLoad(Slot));
          b.cpp:5:9  use(B.CreateLoad(Slot));
          and 3 more

    a.cpp:1:9: manual: The type is not proven. [load-type]
         1 |   use(B.CreateLoad(Slot));
           |         ^

    lib/read.h:7:20: manual: The callers of \`read\` pass pointers to different types.
         7 | Value *read(Value *Slot);
           |                    ^
        Add a parameter for the type of \`Slot\`.
        That would settle 1 finding [load-type]:
          a.cpp:2:9  use(B.CreateLoad(Slot));

    rule                    fixed     manual       note
    gep-type                    -          1          -
    load-type                   -          9          -
    pointer-comparison          -          -          5
    total                       -         10          5

    Checked 3 files: no changes.
    Settle 10 manual findings by hand, then run again. --explain RULE says more.
    Start at lib/read.h:3:20, which would settle 8.
    "
  `);
});

test.each([45, 60, 80, 120])("at %i columns, lines fit, no word is cut, and colour takes no room", (columns) => {
  const text = onTerminal(MIXED, { columns });
  expect(text.split("\n").filter((line) => line.length > columns)).toEqual([]);
  expect(text.replace(/\s+/g, " ")).toContain(causeAt(3).reason);
  expect(onTerminal(MIXED, { columns, hasColour: true }).replace(/\p{Cc}\[\d+m/gu, "")).toBe(text);
});

test("of hundreds of causes, the largest are shown and the rest are counted", () => {
  const findings = Array.from({ length: 300 }, (_, index) => ({ cause: causeAt(index + 1) }));
  const text = onTerminal([file("a.cpp", [...findings, ...times(2, { cause: causeAt(300) })])]);
  expect(text.match(/^lib\/read\.h:\d+/gm).slice(0, 2)).toEqual(["lib/read.h:300", "lib/read.h:1"]);
  expect(text).toContain("Not shown: 285 more decisions, for 285 findings. --check lists");
  expect(text).toContain("Start at lib/read.h:300:20, which would settle 3.");
});

test("causes at one place with different reasons are different decisions", () => {
  const text = onTerminal([file("a.cpp", [{ cause: causeAt(3) }, { cause: causeAt(3, { reason: "Other." }) }])]);
  expect(text.match(/That would settle 1 finding /g)).toHaveLength(2);
});

test("control characters in a cause never reach a terminal", () => {
  const hostile = "a\x1b[2J\x07";
  const cause = causeAt(3, { path: hostile, sourceLine: hostile, reason: hostile, remedy: hostile });
  const text = onTerminal([file(hostile, [{ cause }, { cause }, {}])]);
  expect(text).toContain("a\\x1b[2J\\x07");
  expect(text.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
});

test("a pipe, --check and GitHub keep one line a finding", () => {
  for (const form of ["diff", "findings", "github"]) expect(piped(MIXED[0], form).match(/\n/g)).toHaveLength(6);
});

test("JSON and the library give the cause, and SARIF a related location in UTF-16 units", () => {
  const sourceLine = asBytes("/* é */ Value *Slot;");
  const report = file("a.cpp", [{ cause: causeAt(3, { path: asBytes("é.h"), sourceLine, column: 17 }) }, {}]);
  const { reason, remedy } = causeAt(3);
  const { findings } = JSON.parse(piped(report, "json"));
  expect(findings[0].cause).toEqual({ path: "é.h", line: 3, column: 17, reason, remedy });
  expect(render(report, { form: "result", stdout: PLAIN, stderr: PLAIN }).result.findings).toStrictEqual(findings);
  expect(JSON.parse(`[${piped(report, "sarif")}]`).map(({ relatedLocations }) => relatedLocations)).toMatchObject([
    [
      {
        physicalLocation: { artifactLocation: { uri: "%C3%A9.h" }, region: { startLine: 3, startColumn: 16 } },
        message: { text: `${reason} ${remedy}` },
      },
    ],
    undefined,
  ]);
});

test("after --write, text has the line numbers of the written files, and JSON those that were read", () => {
  const finding = { message: "See line 9.", writtenMessage: "See line 10.", cause: causeAt(3) };
  const report = file("a.cpp", [finding], [{ start: 0, end: 0, text: "\n" }]);
  expect(piped(report, "nothing")).toBe("a.cpp:2:9: manual: See line 10. [load-type]\n");
  expect(onTerminal([report], { form: "nothing" })).toMatch(/read\.h:103:20: .* 103 \| .* a\.cpp:2:9 /s);
  expect(onTerminal([report])).toMatch(/read\.h:3:20: .* a\.cpp:1:9 /s);
  expect(JSON.parse(piped(report, "json")).findings).toMatchObject([{ message: "See line 9.", cause: { line: 3 } }]);
});
