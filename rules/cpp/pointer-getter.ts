import { TYPED_POINTER_GETTERS } from "../../src/cpp/llvm/functions.js";
import { replace } from "../../src/cpp/rewrite/edits.js";
import { manual } from "../../src/cpp/rewrite/outcome.js";
import { madeOpaque, pointerTypeName } from "../../src/cpp/rewrite/pointer-types.js";
import type { CppRule } from "../../src/cpp/rule.js";

export default {
  id: "pointer-getter",
  summary: "Replace getInt8PtrTy and its family with getPtrTy or PointerType::get.",
  reason:
    "LLVM 18 removed the getters of typed pointers from IRBuilder and from Type. The builder has getPtrTy from " +
    "LLVM 15; PointerType::get takes a context from LLVM 13.",
  minLlvm: 15,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
Type *generic(IRBuilder<> &B) { return B.getInt8PtrTy(4); }
Type *words(LLVMContext &C) { return Type::getInt32PtrTy(C); }
`,
    after: `using namespace llvm;
Type *generic(IRBuilder<> &B) { return B.getPtrTy(4); }
Type *words(LLVMContext &C) { return PointerType::getUnqual(C); }
`,
  },
  triggers: [...TYPED_POINTER_GETTERS, "PtrTy"],

  visitCall(call, facts) {
    const { name, node, receiver, args } = call;
    if (!TYPED_POINTER_GETTERS.includes(name))
      return manual("This macro pastes the name of a typed getter: call getPtrTy or PointerType::get instead.");
    const [context, second, third] = args;
    const takesContext =
      context !== undefined && (name !== "getInt8PtrTy" || args.length > 1 || facts.kindOf(context) === "context");
    if (!takesContext && facts.isMethodOf(call, "builder")) return madeOpaque([replace(call.nameNode, "getPtrTy")]);
    if (!context || !(facts.staticOwnerOf(call)?.endsWith("Type") || (receiver && facts.isMethodOf(call, "type"))))
      return;

    // The second argument of getIntNPtrTy is a bit width.
    const width = name === "getIntNPtrTy" ? second : undefined;
    const space = width ? third : second;
    const factory = `${pointerTypeName(facts, call)}::${space ? "get" : "getUnqual"}`;
    if (!facts.isPure(receiver) || !facts.isPure(width)) {
      return manual(`Call ${factory} with the context, and keep the side effect that the rest of this call may have.`);
    }
    const renaming = replace({ start: node.start, end: call.nameNode.end }, factory);
    return madeOpaque(width ? [renaming, replace({ start: context.end, end: width.end }, "")] : [renaming]);
  },
} satisfies CppRule;
