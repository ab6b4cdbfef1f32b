import { comparisonOf } from "../../src/cpp/flow/origins.js";
import { TYPED_POINTER_GETTERS } from "../../src/cpp/llvm/functions.js";
import { note } from "../../src/cpp/rewrite/outcome.js";
import type { CppRule } from "../../src/cpp/rule.js";

export default {
  id: "pointer-comparison",
  summary: "Point out comparisons with a typed pointer type.",
  reason:
    "Once pointers are opaque, any two pointer types in one address space are equal, so a test that told i8* from" +
    " i32* passes for both.",
  minLlvm: 15,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
bool isString(Value *V) { return V->getType() == Type::getInt8PtrTy(V->getContext()); }
`,
  },
  triggers: [...TYPED_POINTER_GETTERS, "getPointerTo", "PointerType::get", "PointerType::getUnqual", "LLVMPointerType"],

  visitCall(call, facts) {
    const comparison = comparisonOf(call.node);
    if (!comparison) return;
    const { shape, trail } = facts.typeDenotedBy(call.node, call.name.startsWith("LLVM") ? "c" : "cpp");
    // Only a type that states a pointee leaves a record.
    if (shape.kind !== "pointer" || !trail) return;
    return note(
      `The comparison at ${facts.locate(comparison, call.node)} now holds for any pointer in the same address space.`,
    );
  },
} satisfies CppRule;
