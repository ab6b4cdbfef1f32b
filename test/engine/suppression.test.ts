import { describe, expect, test } from "vitest";
import { DEFAULT_OPTIONS } from "../../src/engine/options.js";
import { runPasses } from "../../src/engine/passes.js";

/** The rule `old-word` turns OLD into NEW, and `long-word` turns LONGER into OLD, for a second pass. */
const WORDS = { "old-word": ["OLD", "NEW"], "long-word": ["LONGER", "OLD"] };
const rules = new Map(Object.keys(WORDS).map((id) => [id, { id, minLlvm: 13, example: {} }]));
const analyse = ({ text }) =>
  Object.entries(WORDS).flatMap(([rule, [from, to]]) =>
    [...text.matchAll(new RegExp(from, "g"))].map(({ index }) => ({
      rule,
      status: "fixed",
      offset: index,
      message: "",
      edits: [{ start: index, end: index + from.length, text: to }],
    })),
  );

function run(text, { path = "a.cpp", code, analyser = { analyse }, ...options } = {}) {
  const result = runPasses({ path, text }, { analysers: [analyser], rules }, { ...DEFAULT_OPTIONS, ...options }, code);
  const notes = result.findings.filter(({ status }) => status === "note").map(({ message }) => message);
  return { words: result.text.match(/OLD|NEW|LONGER/g)?.join(" "), notes };
}

describe.each([
  ["a.cpp", (words) => `// ${words}`],
  ["a.c", (words) => `/* ${words} */`],
  ["a.cl", (words) => `//${words}\r`],
  ["a.ts", (words) => `/** ${words} */`],
  ["a.td", (words) => `// ${words}`],
  ["a.ll", (words) => `; ${words}`],
  ["a.mir", (words) => `# ${words}`],
  ["a.mir", (words) => `; ${words}`],
  ["a.cc", (words) => `"; ${words}\\n"`],
])("in %s", (path, comment) => {
  const ignore = (suffix) => comment(`opaquify-ignore${suffix}`);

  test.each([
    [`OLD\nOLD ${ignore("")}\nOLD`, "NEW OLD NEW"],
    [`OLD ${ignore("-next-line")}\nOLD\nOLD`, "NEW OLD NEW"],
    [`OLD\n${ignore("-begin")}\nOLD\nOLD\n${ignore("-end")}\nOLD`, "NEW OLD OLD NEW"],
    [`OLD\n${ignore("-file")}\nOLD`, "OLD OLD"],
    [`OLD LONGER ${ignore(" long-word")}`, "NEW LONGER"],
  ])("%j", (text, words) => {
    expect(run(text, { path })).toEqual({ words, notes: [] });
  });
});

test.each([
  ": old-word, long-word",
  "(old-word,long-word)",
  "[old-word long-word]",
  " -- no long-term fix",
  ": kept for LLVM 14",
])("rules and reasons may be written %j", (tail) =>
  expect(run(`OLD LONGER // opaquify-ignore${tail}`)).toEqual({ words: "OLD LONGER", notes: [] }),
);

test.each([
  'OLD "// opaquify-ignore"',
  'OLD f("opaquify-ignore")',
  "OLD // see opaquify-ignore-file",
  "OLD # opaquify-ignore",
])("%s is no suppression", (text) => expect(run(text)).toEqual({ words: "NEW", notes: [] }));

test("ranges nest, and an end with rules closes the begin with the same", () => {
  const lines = ["-begin old-word", "-begin long-word", "-end old-word", "-end"].map(
    (tail) => `// opaquify-ignore${tail}\nOLD LONGER\n`,
  );
  expect(run(lines.join(""))).toEqual({ words: "OLD OLD OLD LONGER NEW LONGER NEW NEW", notes: [] });
});

test("a comment holds in a later pass, after text before it has moved", () => {
  expect(run("LONGER LONGER\nLONGER // opaquify-ignore old-word\nOLD")).toEqual({
    words: "NEW NEW OLD NEW",
    notes: [],
  });
});

test.each([
  ["// opaquify-ignore\nOLD", "This comment suppresses nothing. Remove it."],
  ["OLD // opaquify-ignore old-word, long-word", "long-word finds nothing here. Remove the suppression."],
  ["OLD // opaquify-ignore old-wrod", 'No rule is named "old-wrod". Did you mean "old-word"?'],
  [
    "// opaquify-ignore-nextline\nOLD",
    'opaquify-ignore-nextline has no effect. Did you mean "opaquify-ignore-next-line"?',
  ],
  ["// opaquify-ignore-begin\nOLD", "No opaquify-ignore-end follows, so this reaches the file's end."],
  ["// opaquify-ignore-end\nOLD", "No opaquify-ignore-begin is open here. Remove this comment."],
])("%j gets a note", (text, note) => {
  expect(run(text).notes).toEqual([note]);
});

test.each([
  ["// opaquify-ignore old-word", { ignore: ["old-word"] }],
  ["// opaquify-ignore", { ignore: ["old-word"] }],
  ["// opaquify-ignore", { minLlvm: 13 }],
  ["// opaquify-ignore old-word", { ignore: ["unused-suppression"] }],
  ["// opaquify-ignore old-word, unused-suppression", {}],
])("%j is not called unused with %j", (text, options) => {
  expect(run(text, options).notes).toEqual([]);
});

test("an analyser learns whether an edit will be made", () => {
  const text = "OLD\nOLD // opaquify-ignore\n";
  const answers = {};
  const analyser = {
    analyse(source, { accepts }) {
      answers.own = [0, 4].map((offset) => accepts("old-word", source, offset));
      answers.ignored = accepts("long-word", source, 0);
      return [];
    },
  };
  run(text, {
    analyser,
    ignore: ["long-word"],
  });
  expect(answers).toEqual({ own: [true, false], ignored: false });
});

test("a comment that the project's migration needed counts as used", () => {
  const text = "call(); // opaquify-ignore\n";
  const code = { edits: [], findings: [], hints: {}, suppressed: [] };
  expect(run(text, { code }).notes).toHaveLength(1);
  expect(run(text, { code: { ...code, suppressed: [{ rule: "load-type", offset: 0 }] } }).notes).toEqual([]);
});
