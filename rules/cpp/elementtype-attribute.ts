import {
  addElementTypes,
  elementTypePositions,
  getsElementType,
  MAY_NEED_ELEMENT_TYPE,
} from "../../src/cpp/rewrite/attributes.js";
import type { CppRule } from "../../src/cpp/rule.js";

export default {
  id: "elementtype-attribute",
  summary: "Add the elementtype attribute to calls that the verifier wants it on.",
  reason:
    "The pointee was the only record of the access width for indirect inline-assembly operands, exclusive loads " +
    "and stores, preserve.*.access.index and statepoints. From LLVM 14 or 15 the verifier rejects such a call " +
    "without elementtype.",
  minLlvm: 14,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
Value *loadExclusive(IRBuilder<> &B, Module *M, AllocaInst *P) {
  Function *F = Intrinsic::getDeclaration(M, Intrinsic::arm_ldrex, P->getType());
  CallInst *Load = B.CreateCall(F, P);
  return Load;
}
`,
    after: `using namespace llvm;
Value *loadExclusive(IRBuilder<> &B, Module *M, AllocaInst *P) {
  Function *F = Intrinsic::getDeclaration(M, Intrinsic::arm_ldrex, P->getType());
  CallInst *Load = B.CreateCall(F, P);
  Load->addParamAttr(
      0, Attribute::get(Load->getContext(), Attribute::ElementType, P->getAllocatedType()));
  return Load;
}
`,
  },
  needsTypes: true,
  triggers: ["CreateCall", "CallInst::Create", "CreateIntrinsic", "LLVMBuildCall", "LLVMBuildCall2"],

  skips: (_, text) => !text.holds(MAY_NEED_ELEMENT_TYPE),

  visitCall(call, facts) {
    const isIntrinsic = call.name === "CreateIntrinsic" && facts.isMethodOf(call, "builder");
    const typed = facts.asTypedCall(call);
    const callee = isIntrinsic ? call.args[0] : typed?.pointer;
    const positions = callee ? elementTypePositions(facts, call, callee) : [];
    if (positions.length === 0 || getsElementType(call)) return;
    return addElementTypes(facts, call, isIntrinsic ? call.args[2] : typed?.rest[0], positions);
  },
} satisfies CppRule;
