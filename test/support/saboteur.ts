// Takes the place of src/analysers.ts in a build for tests. Words in a file make it misbehave.
import { appendFileSync } from "node:fs";
import { isMainThread } from "node:worker_threads";
import { ANALYSERS as REAL } from "../../src/analysers.js";
import { blaming } from "../../src/engine/errors.js";

const fix = (rule, start, end, text) => ({
  rule,
  status: "fixed",
  offset: start,
  message: "Fix.",
  edits: [{ start, end, text }],
});
const say = (status, offset, message) => [{ rule: "test-rule", status, offset, message }];

const ACTS = {
  THROW: () => blaming("throwing-rule", () => JSON.parse("{")),
  OVERLAP: (at) => [fix("first-rule", at, at + 4, ""), fix("second-rule", at + 2, at + 6, "")],
  ENDLESS: (at) => [fix("endless-rule", at, at, " ")],
  BREAK: (at) => [fix("breaking-rule", at, at + 5, "BROKEN")],
  DIE: () => process.exit(1),
  HANG() {
    process.kill(process.pid, "SIGINT");
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20_000);
    appendFileSync(2, "Ctrl-C had no effect.");
    return [];
  },
  HOG() {
    const held = [];
    for (;;) held.push(Array.from({ length: 1e5 }, () => ({})));
  },
  MEDDLE(at, source) {
    appendFileSync(source.path, "; saved meanwhile\n");
    return [fix("test-rule", at, at + 6, "")];
  },
  THREAD: (at) => say("note", at, isMainThread ? "main" : "worker"),
  QUOTE: (at, source) => say("manual", at, source.text.slice(at).split("\n")[0]),
};

const saboteur = {
  languages: ["ir", "cpp"],
  analyse: (source, context) =>
    Object.entries(ACTS).flatMap(([word, act]) =>
      source.text.includes(word) ? act(source.text.indexOf(word), source, context) : [],
    ),
  findBreakage: (_before, after) => (after.text.includes("BROKEN") ? after.text.indexOf("BROKEN") : undefined),
};

export const ANALYSERS = [saboteur, ...REAL];
