import { BITCASTS, BYTE_POINTER_CASTS } from "../../src/cpp/llvm/functions.js";
import { asPointerCast, removeCast, sourceTypeOf } from "../../src/cpp/rewrite/casts.js";
import type { CppRule } from "../../src/cpp/rule.js";
import { apiOf } from "../../src/cpp/types/facts.js";
import { isOfKind } from "../../src/cpp/types/model.js";

export default {
  id: "pointer-bitcast",
  summary: "Remove bitcasts to a pointer type.",
  reason:
    "A bitcast cannot change the address space, so with opaque pointers one to a pointer type returns its " +
    "operand. LLVM 17 removed EmitCastToVoidPtr and LLVM 18 castToCStr, which made such casts.",
  minLlvm: 15,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
void store(IRBuilder<> &B, Value *V, Value *P) {
  P = B.CreateBitCast(P, V->getType()->getPointerTo());
  B.CreateStore(V, P);
}
`,
    after: `using namespace llvm;
void store(IRBuilder<> &B, Value *V, Value *P) {
  B.CreateStore(V, P);
}
`,
  },
  triggers: [...BITCASTS, ...BYTE_POINTER_CASTS, "CreateBitOrPointerCast"],

  visitCall(call, facts) {
    const cast = asPointerCast(facts, call);
    if (!cast) return;
    // Any of them also takes a vector of one pointer, and this one an integer.
    if (facts.isVector(cast.operand, apiOf(call))) return;
    if (call.name === "CreateBitOrPointerCast" && !isOfKind(sourceTypeOf(facts, cast), "pointer")) return;
    return removeCast(facts, cast, "a bitcast between pointers does nothing");
  },
} satisfies CppRule;
