import {
  askTyped,
  type CppRule,
  calleeName,
  callTaking,
  classOf,
  everyPointeeIn,
  fixed,
  isGap,
  isNamed,
  manual,
  originsOf,
  parameterPointee,
  receiverOf,
  stringsIn,
  TYPED_ATTRIBUTES,
  textOf,
  unproven,
} from "../../src/cpp/api.js";

export default {
  id: "typed-attribute",
  summary: "Give byval, sret and inalloca attributes their type.",
  reason:
    "These attributes took their type from the pointer. Without one they assert from LLVM 13, and pass unnoticed " +
    "in a build without assertions.",
  minLlvm: 10,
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
  triggers: [
    ...Object.keys(TYPED_ATTRIBUTES).flatMap((kind) => [`Attribute::${kind}`, `AttrKind::${kind}`]),
    "LLVMCreateEnumAttribute",
  ],

  visitCall(call, site) {
    const [, kind] = call.args;
    const lookups = calleeName(call) === "LLVMCreateEnumAttribute" && kind ? originsOf(site.project, kind) : [];
    const names = lookups.flatMap((lookup) =>
      lookup.kind === "call" && lookup.args[0] ? stringsIn(site, lookup.args[0]) : [],
    );
    if (!names.some((text) => /^(byval|sret|inalloca)$/.test(text ?? ""))) return;
    return {
      ...manual(
        "This attribute needs its type: call LLVMCreateTypeAttribute with the parameter's pointee.",
        everyPointeeIn(site),
      ),
      since: 13,
    };
  },

  visitName(name, site) {
    const { project, editor } = site;
    const { maker: method, since } = TYPED_ATTRIBUTES[name.name] ?? {};
    const call = callTaking(name.parent?.kind === "list" ? name.parent : name);
    const owner = call && isNamed(call.callee) ? call.callee.type.qualifier.at(-1) : undefined;
    const isMade =
      calleeName(call) === "get" && (owner === "AttributeList" || (owner === "Attribute" && call?.args.length === 2));
    if (
      !method ||
      !call ||
      !(isMade || (call.args.at(-1) === name && /^add(Param)?Attr(ibute)?(AtIndex)?$/.test(calleeName(call))))
    )
      return;
    const receiver = receiverOf(call);
    // A mask lists kinds, and takes no types.
    if (calleeName(call) === "addAttribute" && call.args.length === 1 && classOf(project, receiver) !== "AttrBuilder")
      return;
    const maker = `${textOf(name).replace(/(AttrKind::)?\w+$/, "")}${method}`;
    const advice = `This attribute needs its type: use ${maker}(Context, T)`;
    const node = parameterPointee(site, call);
    if (!node || !receiver)
      return { ...manual(`${advice}, where T is the parameter's pointee.`, everyPointeeIn(site)), since };
    const pointee = askTyped(site, node, call);
    if (isGap(pointee)) return { ...unproven(advice, pointee, [node]), since };
    const attribute = `${maker}(${textOf(call.callee).replace(/\w+$/, "")}getContext(), ${pointee.text})`;
    return fixed(`Gave the attribute its type, \`${pointee.text}\`.`, [editor.replace(name, attribute)], {
      needs: [node],
      requires: pointee.requires,
      since,
      breaksIn: 13,
    });
  },
} satisfies CppRule;
