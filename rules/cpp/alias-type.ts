import {
  askTyped,
  type CppRule,
  fixed,
  isGap,
  isNamed,
  isPure,
  manual,
  nodeAt,
  numberOf,
  pointeeIn,
  rowOf,
  textOf,
  unproven,
  withRole,
} from "../../src/cpp/api.js";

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
  triggers: withRole("alias"),
  showsEarly: true,

  visitCall(call, site) {
    const { project, editor } = site;
    const [, type] = call.args;
    if (!type || call.args.length !== 4 || rowOf(project, call)?.role !== "alias" || !isNamed(call.callee)) return;
    const advice = "Call LLVMAddAlias2 with the value type and the address space";
    const node = pointeeIn(site, type);
    const pointee = askTyped(site, node, call);
    if (isGap(pointee)) return unproven(advice, pointee, [node]);
    if (!isPure(project, type)) return manual(`${advice}; the value type is \`${pointee.text}\`.`, [node]);
    const space = numberOf(project, nodeAt(project, type, ["space"])) ?? `LLVMGetPointerAddressSpace(${textOf(type)})`;
    const edits = [editor.rename(call.callee.at, "LLVMAddAlias2"), editor.replace(type, `${pointee.text}, ${space}`)];
    return fixed(`Passed the value type, \`${pointee.text}\`.`, edits, {
      needs: [node],
      requires: pointee.requires,
      breaksIn: 16,
    });
  },
} satisfies CppRule;
