import { defineIrRule } from "../../src/ir/rule.js";
import { mentionsIr } from "../../src/ir/syntax/looks-like-ir.js";
import { whyUnreadable } from "../../src/ir/syntax/malformed.js";

const MESSAGE = "Pointer types are spelled `ptr`.";

export default defineIrRule({
  id: "ir-pointer-type",
  summary: "Respell typed pointers as `ptr` in IR, in check lines and in commented-out IR.",
  reason:
    "From LLVM 15 a pointer has no pointee type and is printed as `ptr`, so a check line that spells one no longer matches. " +
    "Only the address space next to the last star remains.",
  example: {
    file: "example.ll",
    before: "declare void @copy(i32 addrspace(4)* %from, [8 x i8*]* %to)\n",
    after: "declare void @copy(ptr addrspace(4) %from, ptr %to)\n",
  },
  respells: true,

  visit: (file, report) => ({
    plainLine(edits) {
      for (const edit of edits) report.settle(MESSAGE, edit);
    },
    statement(statement) {
      for (const pointer of statement.pointers) {
        const { start } = statement.at(pointer.first);
        const problem = whyUnreadable(statement, pointer, file);
        const claim = report.claimOn(pointer);
        if (claim?.isTaken) continue;
        if (problem) report.leave(statement, start, problem);
        else if (claim)
          report.note(start, `This type stays, since ${claim.rule} needs its pointee and is off for this line.`);
        else report.fix(start, MESSAGE, statement.replace(pointer, pointer.spelling));
      }
      const isBroken = statement.setting === "code" && statement.strayStars.length > 0 && mentionsIr(statement.tokens);
      for (const star of isBroken ? statement.strayStars : []) {
        report.manual(
          statement.at(star).start,
          "No type can be read before this `*`. If it is a pointer, write `ptr`.",
        );
      }
    },
  }),
});
