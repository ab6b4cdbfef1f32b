import type { IrFile } from "../../src/ir/file.js";
import { argumentsFit, isBeforeCallee, isCalleeType, typelessOperationAt } from "../../src/ir/legacy.js";
import { defineIrRule, type Reporter } from "../../src/ir/rule.js";
import type { Statement } from "../../src/ir/statement.js";

export default defineIrRule({
  id: "ir-explicit-type",
  summary: "Write out the type of a `load`, `getelementptr`, `alias` or `call` in the syntax from before LLVM 3.7.",
  reason: "That syntax took the type from the pointer, so respelling the pointer alone would lose it.",
  example: { file: "example.ll", before: "%v = load i32* %p\n", after: "%v = load i32, ptr %p\n" },

  visit: (file, report) => ({
    statement(statement) {
      addLeadingTypes(statement, report);
      dropCalleeStars(statement, file, report);
    },
  }),
});

function addLeadingTypes(statement: Statement, report: Reporter): void {
  for (let index = 0; index < statement.tokens.length; index++) {
    const operation = typelessOperationAt(statement, index);
    if (!operation) continue;
    const { keyword, first, pointer } = operation;
    const { start } = statement.at(first);
    if (pointer?.pointee) {
      report.reads(pointer, start);
      const type = statement.opaqueText(pointer.pointee);
      report.fix(start, `\`${keyword}\` names its type first: \`${type}\`.`, [
        { start, end: start, text: `${type}, ` },
      ]);
    } else if (statement.setting === "code") {
      report.manual(
        start,
        `This \`${keyword}\` has no type, and \`ptr\` does not record one. Write the pointee type and a comma here.`,
      );
    }
  }
}

/** `call i32 (i8*, ...)* @printf` becomes `call i32 (ptr, ...) @printf`. */
function dropCalleeStars(statement: Statement, file: IrFile, report: Reporter): void {
  for (const pointer of statement.pointers) {
    if (!pointer.pointee || !isBeforeCallee(statement, pointer)) continue;
    const { start } = statement.at(pointer.first);
    const isOwnType = isCalleeType(statement, pointer, file);
    if (isOwnType) {
      report.takes(pointer, start);
      const edits = statement.replace(pointer, statement.opaqueText(pointer.pointee));
      report.fix(start, "A call spells its callee's function type, not a pointer to it.", edits);
    } else if (isOwnType === undefined && statement.setting === "code" && argumentsFit(statement, pointer)) {
      report.note(
        start,
        "This is read as a call that returns a pointer. In IR from before LLVM 3.7, write the function type in place of `ptr`.",
      );
    }
  }
}
