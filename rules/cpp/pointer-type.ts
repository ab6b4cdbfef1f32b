import { note } from "../../src/cpp/rewrite/outcome.js";
import { madeOpaque, opaqueFactoryCall, opaquePointerTo } from "../../src/cpp/rewrite/pointer-types.js";
import type { CppRule } from "../../src/cpp/rule.js";
import { quoted } from "../../src/cpp/syntax/forms.js";

export default {
  id: "pointer-type",
  summary: "Build pointer types from a context instead of a pointee.",
  reason:
    "A pointer type no longer depends on a pointee. LLVM 20 deprecates getPointerTo, LLVM 21 the forms of " +
    "PointerType::get and getUnqual that take a type, and LLVM 18 removed getWithSamePointeeType.",
  minLlvm: 15,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
Type *inSpace(Type *Element, unsigned AS) { return Element->getPointerTo(AS); }
Type *flat(LLVMContext &C, Type *Element) { return PointerType::getUnqual(Element); }
`,
    after: `using namespace llvm;
Type *inSpace(Type *Element, unsigned AS) { return PointerType::get(Element->getContext(), AS); }
Type *flat(LLVMContext &C, Type *Element) { return PointerType::getUnqual(C); }
`,
  },
  triggers: ["getPointerTo", "PointerType::get", "PointerType::getUnqual", "getWithSamePointeeType"],

  visitCall(call, facts) {
    const { name, receiver, args } = call;
    if (name === "getPointerTo") {
      const isLlvms = receiver && args.length <= 1 && facts.isMethodOf(call, "type");
      return isLlvms
        ? madeOpaque(opaquePointerTo(facts, call, receiver, false), opaquePointerTo(facts, call, receiver, true))
        : undefined;
    }
    const [pointee] = args;
    if (!pointee || args.length !== (name === "getUnqual" ? 1 : 2) || facts.staticOwnerOf(call) !== "PointerType")
      return;
    const isType = name === "getWithSamePointeeType" || facts.isTypeRatherThanContext(pointee);
    if (isType === undefined) return note(`If ${quoted(pointee)} is a type and not a context, pass its getContext().`);
    if (!isType) return;
    return madeOpaque(opaqueFactoryCall(facts, call, pointee, false), opaqueFactoryCall(facts, call, pointee, true));
  },
} satisfies CppRule;
