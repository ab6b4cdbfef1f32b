import { elementTypeOperands } from "../../src/ir/intrinsics/element-types.js";
import { CONSTRAINTS, defineIrRule, INTRINSIC } from "../../src/ir/rule.js";
import { TAKES_ELEMENT_TYPE } from "../../src/llvm/intrinsics.js";

export default defineIrRule({
  id: "ir-element-type",
  summary: "Move a pointee that a call depends on into an `elementtype` attribute.",
  reason:
    "From LLVM 15 the verifier requires the attribute on indirect operands of inline assembly, on a statepoint's " +
    "callee, on the base of `preserve.{array,struct}.access.index`, and on ARM's and AArch64's exclusive loads and stores.",
  example: {
    file: "example.ll",
    before: 'call void asm "incl $0", "=*m"(i32* %counter)\n',
    after: 'call void asm "incl $0", "=*m"(ptr elementtype(i32) %counter)\n',
  },

  words: [INTRINSIC, CONSTRAINTS],
  // Constraints have a star and a string, and the fast path reads no string.
  withoutStar: () => [TAKES_ELEMENT_TYPE],
  besideStar: () => [TAKES_ELEMENT_TYPE],

  visit: (file, report) => ({
    word(statement, index) {
      for (const { type, pointer, elementType, anchor } of elementTypeOperands(statement, index, file)) {
        const { start } = statement.at(type.first);
        if (elementType) {
          if (pointer) report.reads(pointer, start);
          const attribute = `elementtype(${elementType})`;
          report.fix(start, `This operand needs \`${attribute}\`.`, [statement.insertAttribute(anchor, attribute)]);
        } else {
          const message = "This operand needs `elementtype(<pointee type>)`, and its pointer does not spell that type.";
          report.leave(statement, start, message);
        }
      }
    },
  }),
});
