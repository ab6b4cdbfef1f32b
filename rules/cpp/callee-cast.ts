import {
  allowsBareGlobal,
  type CppRule,
  callTaking,
  expectsWrapper,
  note,
  placeOf,
  usesOf,
} from "../../src/cpp/api.js";

export default {
  id: "callee-cast",
  summary: "Point out code that looks for a callee behind a constant cast.",
  reason:
    "A function that is called with another signature is no longer cast. It is the callee itself, and " +
    "getCalledFunction() is still null for it, so code that tries that and then a ConstantExpr finds neither.",
  minLlvm: 15,
  example: {
    file: "pass.cpp",
    before: `using namespace llvm;
Value *target(CallInst *Call) {
  auto *Cast = dyn_cast<ConstantExpr>(Call->getCalledOperand());
  return Cast ? Cast->getOperand(0) : Call->getCalledFunction();
}
`,
  },
  triggers: ["getCalledOperand", "getCalledValue", "LLVMGetCalledValue"],
  requires: /ConstantExpr\s*>|LLVMIsAConstantExpr/,
  showsEarly: true,
  isOptional: true,

  visitCall(call, site) {
    const cast = usesOf(site, call).map(callTaking).find(expectsWrapper);
    if (!cast || allowsBareGlobal(call)) return;
    const advice = "A callee is no longer cast: dyn_cast<Function> of its stripPointerCasts() finds it in both modes.";
    return { ...note(advice), at: placeOf(cast) };
  },
} satisfies CppRule;
