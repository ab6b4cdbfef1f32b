import { ELEMENT_QUERIES, POINTEE_QUERIES } from "../../src/cpp/llvm/functions.js";
import { answerQuery } from "../../src/cpp/rewrite/element-types.js";
import { note } from "../../src/cpp/rewrite/outcome.js";
import type { CppRule } from "../../src/cpp/rule.js";
import { asCall, integerValue, quoted } from "../../src/cpp/syntax/forms.js";

export default {
  id: "pointee-query",
  summary: "Replace questions for a pointer's element type with the type itself.",
  reason:
    "An opaque pointer has no element type. LLVM 15 removed PointerType::getElementType and LLVM 17 " +
    "getPointerElementType; getContainedType(0) and LLVMGetElementType still compile, and crash on a pointer.",
  minLlvm: 13,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
Type *stored(GlobalVariable *G) { return G->getType()->getPointerElementType(); }
`,
    after: `using namespace llvm;
Type *stored(GlobalVariable *G) { return G->getValueType(); }
`,
  },
  needsTypes: true,
  triggers: [...POINTEE_QUERIES, ...ELEMENT_QUERIES],

  skips: (offset, text) =>
    text.startsWith("getElementType", offset) && text.isReceiverOf(offset, /^(\w*Vector|Array|Struct)Type$/),

  visitCall(call, facts) {
    const { name, args } = call;
    const isC = name === "LLVMGetElementType";
    const subject = isC ? args[0] : call.receiver;
    if (!subject || !(isC ? facts.isFreeFunction(call) : facts.isMethodOf(call, "type"))) return;
    if (POINTEE_QUERIES.has(name)) return args.length === 0 ? answerQuery(facts, call, subject) : undefined;

    const asksFirst = name === "getContainedType" ? args[0] && integerValue(args[0]) === 0 : isC || args.length === 0;
    // Of LLVM's classes that have getElementType, only PointerType is ever a pointer.
    const className = facts.classOf(subject)?.name;
    if (
      !asksFirst ||
      (name === "getElementType" && className !== "PointerType" && (className || asCall(subject)?.name !== "getType"))
    )
      return;
    const isPointer = facts.isPointerType(subject, call);
    if (isPointer) return answerQuery(facts, call, subject);
    const isTypeOfValue = /^(getType|LLVMTypeOf)$/.test(asCall(subject)?.name ?? "") && name !== "getElementType";
    if (isPointer === false || !isTypeOfValue) return;
    return note(
      `This crashes if ${quoted(subject)} is a pointer type; it is still right for an array or a vector.`,
      facts.pointeeOfType(subject, call).needs,
    );
  },
} satisfies CppRule;
