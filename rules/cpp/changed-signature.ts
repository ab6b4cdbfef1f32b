import { CHANGED_SIGNATURES } from "../../src/cpp/llvm/signatures.js";
import { manual } from "../../src/cpp/rewrite/outcome.js";
import type { CppRule } from "../../src/cpp/rule.js";

const INDUCTION = /InductionDescriptor/;

export default {
  id: "changed-signature",
  summary: "Report calls of analysis helpers whose parameters changed.",
  reason:
    "Helpers such as getPtrStride and sortPtrAccesses read the pointee, and take it as an argument from LLVM 13 " +
    "or 14. getGEPReturnType lost its type in LLVM 17.",
  minLlvm: 13,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
bool isUnit(LoopVectorizationLegality *Legal, Value *P) { return Legal->isConsecutivePtr(P) == 1; }
`,
  },
  needsTypes: true,
  triggers: [...CHANGED_SIGNATURES.keys(), "getElementType"],

  skips: (offset, text) => text.startsWith("getElementType", offset) && !text.holds(INDUCTION),

  visitCall(call, facts) {
    const { name, args, receiver } = call;
    if (facts.classOf(receiver)?.name === "InductionDescriptor" && name === "getElementType") {
      return manual("LLVM 17 removed InductionDescriptor::getElementType: a pointer induction's step counts bytes.");
    }
    const change = CHANGED_SIGNATURES.get(name);
    if (!change || facts.isProjectsOwn(call)) return;
    const isOld =
      change.valueAt === undefined
        ? change.oldCounts?.includes(args.length)
        : facts.kindOf(args[change.valueAt]) === "value" && facts.classOf(args[change.valueAt])?.name !== "Function";
    const pointer = args.find((argument) => facts.kindOf(argument) === "value");
    return isOld ? manual(change.advice, pointer && facts.pointeeOfValue(pointer, call).needs) : undefined;
  },
} satisfies CppRule;
