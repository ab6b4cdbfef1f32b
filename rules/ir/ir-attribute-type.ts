import { defineIrRule } from "../../src/ir/rule.js";
import { ownerOfAttribute } from "../../src/ir/syntax/operands.js";
import { TYPED_ATTRIBUTES } from "../../src/ir/syntax/vocabulary.js";

const BARE = new RegExp(String.raw`(?:${[...TYPED_ATTRIBUTES].join("|")})\b(?! ?\()`);

export default defineIrRule({
  id: "ir-attribute-type",
  summary: "Give a bare `byval`, `sret`, `inalloca` or `byref` the type that its pointer pointed to.",
  reason:
    "Until LLVM 12 these attributes could take their type from the pointee. LLVM 13 requires it to be written out.",
  example: {
    file: "example.ll",
    before: "declare void @grow(%extent* sret, %extent* byval align 8)\n",
    after: "declare void @grow(ptr sret(%extent), ptr byval(%extent) align 8)\n",
  },
  words: TYPED_ATTRIBUTES,
  withoutStar: () => [BARE],

  visit: (file, report) => ({
    word(statement, index) {
      const { text, start, end } = statement.at(index);
      const next = statement.at(index + 1);
      // A check that stops here, or goes on with a block, matches the type too.
      const isOpenEnded =
        statement.setting === "check" && (!next.text || (next.kind === "pattern" && next.start === end));
      const owner = next.text === "(" || isOpenEnded ? undefined : ownerOfAttribute(statement, index, file);
      if (owner?.pointee) {
        if (owner.pointer) report.reads(owner.pointer, start);
        const type = owner.pointee;
        report.fix(start, `\`${text}\` takes its type: \`${type}\`.`, [statement.insertAfter(index, `(${type})`)]);
      } else if (owner) {
        const message = `\`${text}\` needs a type, and its pointer does not spell one. Write \`${text}(<pointee type>)\`.`;
        report.leave(statement, start, message);
      }
    },
  }),
});
