import {
  type CppRule,
  isNamedAsType,
  kindOf,
  madeOpaque,
  note,
  opaqueFactoryCall,
  opaquePointerTo,
  originsOf,
  quoted,
  receiverOf,
  rowOf,
  textOf,
  triggersWhere,
} from "../../src/cpp/api.js";

/** Such a name proves nothing, but spares a note on code that is plainly migrated. */
const NAMED_AS_CONTEXT = /(?:\bC|[cC]ontext|[cC]tx|CTX)_?(?:\(\))?$/;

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
  triggers: triggersWhere(({ role, owner }) => role === "pointer constructor" && owner !== "c"),
  isOptional: true,

  visitCall(call, site) {
    const { project } = site;
    const { role, name } = rowOf(project, call) ?? {};
    const [receiver, [pointee]] = [receiverOf(call), call.args];
    if (role !== "pointer constructor") return;
    if (name === "getPointerTo")
      return receiver && call.args.length <= 1 ? madeOpaque(call, opaquePointerTo(site, call, receiver)) : undefined;
    if (!pointee || call.args.length !== (name === "getUnqual" ? 1 : 2)) return;
    const kinds = kindOf(project, pointee)
      ? [kindOf(project, pointee)]
      : originsOf(project, pointee, [], 0).map((origin) => kindOf(project, origin));
    const isType = name === "getWithSamePointeeType" || kinds.includes("type");
    if (kinds.includes("context") || (!isType && NAMED_AS_CONTEXT.test(textOf(pointee)))) return;
    const edits = isType || isNamedAsType(pointee) ? opaqueFactoryCall(site, call, pointee, isType) : undefined;
    if (!edits) return note(`If ${quoted(pointee)} is a type and not a context, pass its getContext().`);
    return madeOpaque(call, edits, name === "getWithSamePointeeType" ? 18 : undefined);
  },
} satisfies CppRule;
