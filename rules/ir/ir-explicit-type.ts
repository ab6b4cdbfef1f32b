import type { IrFile } from "../../src/ir/file.js";
import { defineIrRule, type Reporter } from "../../src/ir/rule.js";
import {
  argumentsFit,
  functionPointerBeforeCallee,
  isCalleeType,
  typelessOperationAt,
} from "../../src/ir/syntax/pre-3.7.js";
import type { Statement } from "../../src/ir/syntax/statement.js";

const OPAQUE_OPERAND_FIRST = /(?:load|getelementptr|inbounds) \(?ptr [%@]/;
/** A pointer to a function is never plain. */
const NO_LEADING_TYPE = /alias\b|(?:load|getelementptr)\b[^,]*(?:\*(?![*,])|ptr)/;

export default defineIrRule({
  id: "ir-explicit-type",
  summary: "Write out the type of a `load`, `getelementptr`, `alias` or `call` in the syntax from before LLVM 3.7.",
  reason: "That syntax took the type from the pointer, so respelling the pointer alone would lose it.",
  example: { file: "example.ll", before: "%v = load i32* %p\n", after: "%v = load i32, ptr %p\n" },
  words: ["load", "getelementptr", "alias", "call", "invoke"],
  withoutStar: () => [OPAQUE_OPERAND_FIRST],
  besideStar: () => [NO_LEADING_TYPE],

  visit: (file, report) => ({
    word(statement, index) {
      const { text } = statement.at(index);
      if (text === "call" || text === "invoke") dropCalleeStar(statement, index, file, report);
      else addLeadingType(statement, index, report);
    },
  }),
});

function addLeadingType(statement: Statement, index: number, report: Reporter): void {
  const operation = typelessOperationAt(statement, index);
  if (!operation) return;
  const { keyword, first, pointer } = operation;
  const { start } = statement.at(first);
  if (pointer?.pointee) {
    report.reads(pointer, start);
    const type = statement.opaqueText(pointer.pointee);
    report.fix(start, `\`${keyword}\` names its type first: \`${type}\`.`, [{ start, end: start, text: `${type}, ` }]);
  } else if (statement.setting === "code") {
    const advice = "Write the pointee type and a comma here.";
    report.manual(start, `This \`${keyword}\` has no type, and \`ptr\` does not record one. ${advice}`);
  }
}

/** `call i32 (i8*, ...)* @printf` becomes `call i32 (ptr, ...) @printf`. */
function dropCalleeStar(statement: Statement, index: number, file: IrFile, report: Reporter): void {
  const pointer = functionPointerBeforeCallee(statement, index);
  if (!pointer?.pointee) return;
  const { start } = statement.at(pointer.first);
  const isOwnType = isCalleeType(statement, pointer, file);
  if (isOwnType) {
    report.takes(pointer, start);
    const edits = statement.replace(pointer, statement.opaqueText(pointer.pointee));
    report.fix(start, "A call spells its callee's function type, not a pointer to it.", edits);
  } else if (isOwnType === undefined && statement.setting === "code" && argumentsFit(statement, pointer)) {
    const advice = "In IR from before LLVM 3.7, write the function type in place of `ptr`.";
    report.note(start, `This is read as a call that returns a pointer. ${advice}`);
  }
}
