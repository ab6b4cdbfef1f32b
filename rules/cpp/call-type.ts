import { SELF_DESCRIBING_CALLEES } from "../../src/cpp/llvm/classes.js";
import { callsOf, supplyType } from "../../src/cpp/rewrite/element-types.js";
import type { CppRule } from "../../src/cpp/rule.js";

export default {
  id: "call-type",
  summary: "Pass the function type to calls through a plain value.",
  reason:
    "A call cannot take its signature from the callee pointer any more. LLVM 11 removed the C++ forms without " +
    "one, and LLVM 16 LLVMBuildCall and LLVMBuildInvoke.",
  minLlvm: 13,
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
  needsTypes: true,
  triggers: callsOf("call"),

  skips: (offset, text) => text.isFirstArgumentOf(offset, /^(Function(Callee|Type)?|InlineAsm)$/),

  visitCall(call, facts) {
    const typed = facts.asTypedCall(call);
    if (typed?.form !== "typeless") return;
    // Most callees bring their own signature, and `Create` also copies a call; only a known class tells.
    const callee = facts.classOf(typed.pointer);
    const isCopy = call.name === "Create" && /^(Call|Invoke)/.test(callee?.name ?? "");
    const isPlainValue =
      callee?.kind === "value" && !callee.isOwn && !SELF_DESCRIBING_CALLEES.has(callee.name) && !isCopy;
    return typed.api === "c" || isPlainValue ? supplyType(facts, call, typed, "the function type") : undefined;
  },
} satisfies CppRule;
