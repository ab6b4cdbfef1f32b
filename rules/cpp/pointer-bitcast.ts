import { asPointerCast, type CppRule, isOfPointer, isOfVector, removeCast, withRole } from "../../src/cpp/api.js";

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
  triggers: withRole("bitcast", "byte pointer cast", "bit or pointer cast"),
  isOptional: true,

  visitCall(call, site) {
    const cast = asPointerCast(site, call);
    // Any of them also takes a vector of one pointer, and one of them an integer.
    if (!cast || isOfVector(site, cast) || (cast.row.role === "bit or pointer cast" && !isOfPointer(site, cast)))
      return;
    return removeCast(site, cast, "a bitcast between pointers does nothing");
  },
} satisfies CppRule;
