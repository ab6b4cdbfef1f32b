import {
  accessOf,
  addElementTypes,
  type CppRule,
  calleeName,
  elementTypePositions,
  getsElementType,
  ofFamily,
  rowOf,
} from "../../src/cpp/api.js";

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
  Load->addParamAttr(0, Attribute::get(Load->getContext(), Attribute::ElementType, P->getAllocatedType()));
  return Load;
}
`,
  },
  triggers: [...ofFamily("call"), "CreateIntrinsic"],
  requires: /InlineAsm|(?:arm|aarch64)[_.](?:ld|st)\w*(?:ex|xr)|access[_.]index|gc[_.]statepoint/,
  showsEarly: true,

  visitCall(call, site) {
    const isIntrinsic = rowOf(site.project, call)?.name === "CreateIntrinsic";
    const access = accessOf(site.project, call);
    const callee = isIntrinsic ? call.args[0] : access?.signature.family === "call" ? access.pointer : undefined;
    const positions = callee ? elementTypePositions(site, callee, isIntrinsic) : [];
    if (positions.length === 0 || getsElementType(call)) return;
    const list = isIntrinsic
      ? call.args[2]
      : access?.rest[/Invoke/.test(access.row.owner + calleeName(call)) && access.row.owner !== "c" ? 2 : 0];
    return addElementTypes(site, call, list, positions);
  },
} satisfies CppRule;
