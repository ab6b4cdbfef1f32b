import { expect, test } from "vitest";
import { irRules } from "../../rules/registry.generated.js";
import { DEFAULT_OPTIONS } from "../../src/engine/options.js";
import { moduleDocument } from "../../src/hosts/ll.js";
import { runIrPass } from "../../src/ir/pass/pass.js";
import { INTRINSIC } from "../../src/ir/rule.js";

/** The lines on which a new rule that asks for the word gets to see it. */
function linesSeenBy(word, lines, more = {}) {
  const text = `; RUN: opt -S %s | FileCheck %s\n${lines.join("\n")}\n`;
  const visit = (_, report) => ({ word: (statement, index) => report.note(statement.at(index).start, "Seen.") });
  const rules = [...irRules, { id: "new", words: [word], visit, ...more }];
  return runIrPass(moduleDocument(text), rules, { options: DEFAULT_OPTIONS, accepts: () => true })
    .filter(({ rule }) => rule === "new")
    .map(({ offset }) => text.slice(0, offset).split("\n").length - 2);
}

test.each([
  ["store", ["store i8 0, i8* %p", "store i8 0, ptr %p", "; CHECK: store i8 0, i8* %p", "; CHECK: store i8 0"]],
  ["ret", ["ret i8* %p", "ret void"]],
  [INTRINSIC, ["call void @llvm.va_end(i8* %p)", "call void @llvm.trap()"]],
])("a rule that only names %s sees it beside a star and without one", (word, lines) => {
  expect(linesSeenBy(word, lines)).toEqual([...lines.keys()]);
});

test("a rule may narrow where it looks", () => {
  const volatile = [/volatile/];
  const lines = [
    "store i8 0, i8* %p",
    "store i8 0, ptr %p",
    "store volatile i8 0, i8* %p",
    "store volatile i8 0, ptr %p",
  ];
  expect(linesSeenBy("store", lines, { withoutStar: () => volatile, besideStar: () => volatile })).toEqual([2, 3]);
});
