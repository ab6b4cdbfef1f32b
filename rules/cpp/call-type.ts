import { accessOf, type CppRule, ofFamily, SELF_DESCRIBING_CALLEES, supplyType, typeOf } from "../../src/cpp/api.js";

export default {
  id: "call-type",
  summary: "Pass the function type to calls through a plain value.",
  reason:
    "A call cannot take its signature from the callee pointer any more. LLVM 11 removed the C++ forms without " +
    "one, and LLVM 16 LLVMBuildCall and LLVMBuildInvoke.",
  minLlvm: 10,
  example: {
    file: "emit.c",
    before: `LLVMValueRef call(LLVMBuilderRef b, LLVMModuleRef m, LLVMTypeRef signature) {
  LLVMValueRef f = LLVMAddFunction(m, "f", signature);
  return LLVMBuildCall(b, f, NULL, 0, "");
}
`,
    after: `LLVMValueRef call(LLVMBuilderRef b, LLVMModuleRef m, LLVMTypeRef signature) {
  LLVMValueRef f = LLVMAddFunction(m, "f", signature);
  return LLVMBuildCall2(b, signature, f, NULL, 0, "");
}
`,
  },
  triggers: ofFamily("call"),

  visitCall(call, site) {
    const access = accessOf(site.project, call);
    if (access?.form !== "typeless" || access.signature.family !== "call") return;
    // Most callees bring their own signature, and `Create` also copies a call; only a known class tells.
    const { kind, llvm = "", declaration } = typeOf(site.project, access.pointer);
    const isCopy = access.row.name === "Create" && /^(Call|Invoke)/.test(llvm);
    const isPlainValue = kind === "value" && !declaration && !SELF_DESCRIBING_CALLEES.has(llvm) && !isCopy;
    return access.row.owner === "c" || isPlainValue ? supplyType(site, access, "the function type") : undefined;
  },
} satisfies CppRule;
