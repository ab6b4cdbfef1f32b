import { changesGeps, type Doubt, doubtAbout } from "../../src/ir/filecheck/stale.js";
import { movedColumns, respellingsOf } from "../../src/ir/filecheck/stale-columns.js";
import { unusedStructChecks } from "../../src/ir/filecheck/stale-structs.js";
import { regenerationAdvice } from "../../src/ir/lit/generated.js";
import { typedPointersInCommands } from "../../src/ir/lit/stale-commands.js";
import { defineIrRule } from "../../src/ir/rule.js";
import type { Edit } from "../../src/text/edits.js";

const SOME_CAST = /bitcast(?:[ \r]*\n| ?\{\{\.[*+]\}\} ?@)/;
const IN_DOUBT = /bitcast|\bto\b|\*\s*getelementptr|(?:getelementptr|inbounds)\s*\(|[sS][cC][eE][vV]/;
const GEP = /getelementptr/;

export default defineIrRule({
  id: "ir-stale-check",
  summary: "Point out a check that may no longer match, where only running the test can tell.",
  reason:
    "From LLVM 15 passes no longer create pointer casts, fold all-zero `getelementptr`s, and print no struct " +
    "that only pointers mentioned.",
  example: { file: "example.ll", before: "; CHECK: %raw = bitcast i32* %p to i8*\n" },
  withoutStar: () => [SOME_CAST],
  besideStar: ({ runs }, setting) => (setting === "code" ? [] : changesGeps(runs) ? [IN_DOUBT, GEP] : [IN_DOUBT]),

  visit(file, report) {
    const note = (offset: number, reason: string) => report.note(offset, reason + file.fact(regenerationAdvice));
    const doubts: Doubt[] = [];
    const respelled: Edit[] = [];
    let isTyped = false;
    return {
      plainLine() {
        isTyped = true;
      },
      statement(statement) {
        isTyped ||= statement.pointers.length > 0;
        if (statement.setting === "code" && file.expectsParseError)
          for (const edit of respellingsOf(statement, file)) respelled.push(edit);
        const doubt = statement.setting === "check" && doubtAbout(statement, file);
        if (doubt) doubts.push(doubt);
      },
      finish() {
        // In a test that is opaque already, whoever migrated it has seen these lines pass.
        for (const { offset, reason, isCertain } of doubts) if (isTyped || isCertain) note(offset, reason);
        for (const offset of isTyped ? unusedStructChecks(file) : []) {
          note(offset, "Only pointers mention this struct, so LLVM may no longer print its definition.");
        }
        for (const { offset, from, to } of movedColumns(file, respelled)) {
          note(offset, `The error that this check expects in column ${from} is now in column ${to}.`);
        }
        for (const offset of typedPointersInCommands(file)) {
          note(offset, "This command spells a typed pointer, which LLVM now prints as `ptr`.");
        }
      },
    };
  },
});
