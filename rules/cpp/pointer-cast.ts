import { POINTER_CASTS } from "../../src/cpp/llvm/functions.js";
import { asPointerCast, compareSpaces, removeCast, statementsOfSpace } from "../../src/cpp/rewrite/casts.js";
import { note } from "../../src/cpp/rewrite/outcome.js";
import type { CppRule } from "../../src/cpp/rule.js";

export default {
  id: "pointer-cast",
  summary: "Remove CreatePointerCast and its relatives where the address space stays the same.",
  reason:
    "These casts also convert between address spaces, so they do nothing only where both are equal. With " +
    "--assume-same-address-space, one to address space 0 goes too unless its source is known to be elsewhere.",
  minLlvm: 15,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
Value *bytes(IRBuilder<> &B, Value *P) {
  return B.CreatePointerCast(P, B.getInt8PtrTy(P->getType()->getPointerAddressSpace()));
}
`,
    after: `using namespace llvm;
Value *bytes(IRBuilder<> &B, Value *P) {
  return P;
}
`,
  },
  looksAgain: true,
  triggers: [...POINTER_CASTS],

  visitCall(call, facts) {
    const cast = asPointerCast(facts, call);
    const spaces = cast && compareSpaces(facts, cast);
    if (!cast) return;
    if (spaces === "unproven") {
      // Without those, the next run would assume that the source is in address space 0.
      const needs = facts.options.assumeSameAddressSpace ? statementsOfSpace(facts, cast) : undefined;
      return (
        needs && note("This cast stays: an earlier bitcast shows that its source is in another address space.", needs)
      );
    }
    if (spaces === "equal") return removeCast(facts, cast, "both pointers are in the same address space");
    const outcome = removeCast(facts, cast, "its source is assumed to be in address space 0");
    if (facts.options.assumeSameAddressSpace) return outcome;
    return outcome?.status === "fixed" ? { status: "assumable", message: outcome.message } : undefined;
  },
} satisfies CppRule;
