import { asPointerCast, type CppRule, compareSpaces, note, removeCast, withRole } from "../../src/cpp/api.js";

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
  triggers: withRole("pointer cast"),

  visitCall(call, site) {
    const cast = asPointerCast(site, call);
    if (!cast) return;
    const { verdict, elsewhere } = compareSpaces(site, cast);
    const assumes = site.options.assumeSameAddressSpace;
    if (verdict === "equal") return removeCast(site, cast, "both pointers are in the same address space");
    // Without what shows the space, the next run would assume that the source is in address space 0.
    if (elsewhere && assumes)
      return note("This cast stays: its source is shown to be in another address space.", [elsewhere]);
    const outcome =
      verdict === "assumable" ? removeCast(site, cast, "its source is assumed to be in address space 0") : undefined;
    if (assumes) return outcome;
    return outcome?.status === "fixed" ? { status: "assumable", message: outcome.message } : undefined;
  },
} satisfies CppRule;
