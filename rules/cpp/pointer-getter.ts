import {
  type CppRule,
  calleeName,
  fixed,
  isNamed,
  isPure,
  keepingPointee,
  kindOf,
  madeOpaque,
  manual,
  pointerTypeName,
  receiverOf,
  rowOf,
  withRole,
} from "../../src/cpp/api.js";

const REMOVED_IN = 18;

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
  triggers: [...withRole("pointer getter"), "PtrTy"],
  isOptional: true,

  visitCall(call, site) {
    const { project, editor, options } = site;
    const { callee, args } = call;
    const row = rowOf(project, call);
    const [context, second, third] = args;
    const isOurs = row?.role === "pointer getter" || (row?.owner === "any" && calleeName(call) === "getInt8PtrTy");
    if (!isOurs || !isNamed(callee)) return;
    const isBuilders = row.owner !== "Type::" && args.length < 2 && kindOf(project, context) !== "context";
    if (options.minLlvm < 15 && (options.maxLlvm ?? 0) >= REMOVED_IN) {
      return fixed("Built the pointer type in a way that every release has.", keepingPointee(site, call, isBuilders), {
        since: 0,
      });
    }
    if (isBuilders) return madeOpaque(call, [editor.rename(callee.at, "getPtrTy")]);
    if (!context) return;

    // The second argument of getIntNPtrTy is a bit width.
    const width = callee.name === "getIntNPtrTy" ? second : undefined;
    const factory = `${pointerTypeName(site, call)}::${(width ? third : second) ? "get" : "getUnqual"}`;
    if (!isPure(project, receiverOf(call)) || !isPure(project, width)) {
      return manual(`Call ${factory} with the context, and keep the side effect that the rest of this call may have.`);
    }
    const renaming = editor.replace(callee, factory);
    return madeOpaque(
      call,
      width
        ? [renaming, editor.splice(editor.rangeOf(context, true).end, editor.rangeOf(width, true).end, "")]
        : [renaming],
    );
  },
} satisfies CppRule;
