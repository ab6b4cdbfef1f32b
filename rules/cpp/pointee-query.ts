import { answerQuery, type CppRule, manual, note, pointerQueryOf, quoted, withRole } from "../../src/cpp/api.js";

export default {
  id: "pointee-query",
  summary: "Replace questions for a pointer's element type with the type itself.",
  reason:
    "An opaque pointer has no element type. LLVM 15 removed PointerType::getElementType and LLVM 17 " +
    "getPointerElementType; getContainedType(0) and LLVMGetElementType still compile, and crash on a pointer.",
  minLlvm: 10,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
Type *stored(GlobalVariable *G) { return G->getType()->getPointerElementType(); }
`,
    after: `using namespace llvm;
Type *stored(GlobalVariable *G) { return G->getValueType(); }
`,
  },
  triggers: withRole("pointee query", "element query"),

  visitCall(call, site) {
    const query = pointerQueryOf(site, call);
    if (!query) return;
    const { subject, node, isPointer } = query;
    if (isPointer === true) return answerQuery(site, call, subject, node);
    const advice = "it is still right for an array or a vector";
    return isPointer
      ? manual(`This crashes on the pointer types that reach ${quoted(subject)}; ${advice}.`, [node])
      : note(`This crashes if ${quoted(subject)} is a pointer type; ${advice}.`, [node]);
  },
} satisfies CppRule;
