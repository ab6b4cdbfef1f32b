import { replace } from "../../src/cpp/rewrite/edits.js";
import { unproven } from "../../src/cpp/rewrite/element-types.js";
import { fixed, manual } from "../../src/cpp/rewrite/outcome.js";
import type { CppRule } from "../../src/cpp/rule.js";
import { textOf } from "../../src/cpp/syntax/forms.js";
import { spaceOf } from "../../src/cpp/types/model.js";

export default {
  id: "alias-type",
  summary: "Replace LLVMAddAlias with LLVMAddAlias2.",
  reason:
    "LLVM 16 removed LLVMAddAlias, which took a pointer type. LLVMAddAlias2, from LLVM 14, takes the value type " +
    "and the address space.",
  minLlvm: 14,
  example: {
    file: "emit.c",
    before: `void alias(LLVMModuleRef m, LLVMTypeRef type, LLVMValueRef target) {
  LLVMAddAlias(m, LLVMPointerType(type, 0), target, "other");
}
`,
    after: `void alias(LLVMModuleRef m, LLVMTypeRef type, LLVMValueRef target) {
  LLVMAddAlias2(m, type, 0, target, "other");
}
`,
  },
  needsTypes: true,
  triggers: ["LLVMAddAlias"],

  visitCall(call, facts) {
    const [, type] = call.args;
    if (!type || call.args.length !== 4 || !facts.isFreeFunction(call)) return;
    const advice = "Call LLVMAddAlias2 with the value type and the address space";
    const pointee = facts.pointeeOfType(type, call);
    if (!pointee.known) return unproven(advice, pointee);
    if (!facts.isPure(type)) return manual(`${advice}; the value type is \`${pointee.text}\`.`, pointee.needs);
    const { key } = spaceOf(facts.typeDenotedBy(type, "c"));
    const space = /^\d+$/.test(key) ? key : `LLVMGetPointerAddressSpace(${textOf(type)})`;
    const edits = [replace(call.nameNode, "LLVMAddAlias2"), replace(type, `${pointee.text}, ${space}`)];
    return fixed(`Passed the value type, \`${pointee.text}\`.`, edits, { needs: pointee.needs });
  },
} satisfies CppRule;
