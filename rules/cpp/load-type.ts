import { callsOf, supplyType } from "../../src/cpp/rewrite/element-types.js";
import { manual } from "../../src/cpp/rewrite/outcome.js";
import type { CppRule } from "../../src/cpp/rule.js";

export default {
  id: "load-type",
  summary: "Pass the loaded type to CreateLoad, LLVMBuildLoad and their relatives.",
  reason:
    "A load cannot take its type from the pointer any more. LLVM 14 removed the builder methods without a type, " +
    "and LLVM 16 LLVMBuildLoad.",
  minLlvm: 13,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
Value *read(IRBuilder<> &B, AllocaInst *Slot) { return B.CreateLoad(Slot); }
`,
    after: `using namespace llvm;
Value *read(IRBuilder<> &B, AllocaInst *Slot) { return B.CreateLoad(Slot->getAllocatedType(), Slot); }
`,
  },
  needsTypes: true,
  triggers: callsOf("load"),

  visitCall(call, facts) {
    const load = facts.asTypedCall(call);
    if (!load) return;
    // A gather reads through a vector of pointers, and wants the type of the whole result.
    if (call.name === "CreateMaskedGather" && load.form === "typeless") {
      return manual(
        "Pass the vector type of the result as the first argument.",
        facts.pointeeOfValue(load.pointer, call).needs,
      );
    }
    return supplyType(facts, call, load, "the loaded type");
  },
} satisfies CppRule;
