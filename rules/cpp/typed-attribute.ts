import { TYPED_ATTRIBUTES } from "../../src/cpp/llvm/functions.js";
import { pointeeOfParameter } from "../../src/cpp/rewrite/attributes.js";
import { replace } from "../../src/cpp/rewrite/edits.js";
import { unproven } from "../../src/cpp/rewrite/element-types.js";
import { fixed, manual } from "../../src/cpp/rewrite/outcome.js";
import type { CppRule } from "../../src/cpp/rule.js";
import { asCall, callTaking, stringValue, textOf } from "../../src/cpp/syntax/forms.js";
import { prefixOf } from "../../src/cpp/types/contexts.js";

export default {
  id: "typed-attribute",
  summary: "Give byval, sret and inalloca attributes their type.",
  reason:
    "These attributes took their type from the pointer. Without one they assert from LLVM 13, and pass unnoticed " +
    "in a build without assertions.",
  minLlvm: 13,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
void pass(IRBuilder<> &B, Function *F, AllocaInst *Copy) {
  CallInst *Call = B.CreateCall(F, {Copy});
  Call->addParamAttr(0, Attribute::ByVal);
}
`,
    after: `using namespace llvm;
void pass(IRBuilder<> &B, Function *F, AllocaInst *Copy) {
  CallInst *Call = B.CreateCall(F, {Copy});
  Call->addParamAttr(0, Attribute::getWithByValType(Call->getContext(), Copy->getAllocatedType()));
}
`,
  },
  needsTypes: true,
  triggers: [
    ...Object.keys(TYPED_ATTRIBUTES).flatMap((kind) => [`Attribute::${kind}`, `AttrKind::${kind}`]),
    "LLVMCreateEnumAttribute",
  ],

  visitCall({ name, args: [, kind], node }, facts) {
    const lookups = name === "LLVMCreateEnumAttribute" && kind ? facts.originsOf(kind) : [];
    const names = lookups.flatMap((lookup) => asCall(lookup)?.args[0] ?? []).flatMap((text) => facts.originsOf(text));
    if (!names.some((text) => /^(byval|sret|inalloca)$/.test(stringValue(text) ?? ""))) return;
    return manual(
      "This attribute needs its type: call LLVMCreateTypeAttribute with the parameter's pointee.",
      facts.everyRecordNear(node),
    );
  },

  visitName(name, facts) {
    const whole = name.closest(({ parent }) => parent?.type !== "qualified_identifier") ?? name;
    const call = callTaking(whole);
    const isMade = call?.name === "get" && call.qualifier.endsWith("Attribute") && call.args.length === 2;
    if (!call || call.args.at(-1) !== whole || !(isMade || /^add(Param)?Attr(ibute)?(AtIndex)?$/.test(call.name)))
      return;
    // A mask lists kinds, and takes no types.
    if (call.name === "addAttribute" && call.args.length === 1 && facts.classOf(call.receiver)?.name !== "AttrBuilder")
      return;
    const maker = `${textOf(whole).replace(/(AttrKind::)?\w+$/, "")}${TYPED_ATTRIBUTES[name.code]}`;
    const advice = `This attribute needs its type: use ${maker}(Context, T)`;
    const pointee = pointeeOfParameter(facts, call);
    if (!pointee || !call.receiver)
      return manual(`${advice}, where T is the parameter's pointee.`, facts.everyRecordNear(name));
    if (!pointee.known) return unproven(advice, pointee);
    const attribute = `${maker}(${prefixOf(call.receiver, call.nameNode)}getContext(), ${pointee.text})`;
    return fixed(`Gave the attribute its type, \`${pointee.text}\`.`, [replace(whole, attribute)], {
      needs: pointee.needs,
    });
  },
} satisfies CppRule;
