import {
  type CppRule,
  calleeName,
  classOf,
  kindOf,
  manual,
  pointeeOf,
  receiverOf,
  rowOf,
  triggersWhere,
} from "../../src/cpp/api.js";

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
  triggers: [...triggersWhere(({ changed }) => changed), "getElementType"],
  showsEarly: true,

  visitCall(call, site) {
    const { project } = site;
    if (calleeName(call) === "getElementType" && classOf(project, receiverOf(call)) === "InductionDescriptor") {
      return manual("LLVM 17 removed InductionDescriptor::getElementType: a pointer induction's step counts bytes.");
    }
    const change = rowOf(project, call)?.changed;
    if (!change) return;
    const value = call.args[change.valueAt ?? -1];
    const isOld =
      change.oldCounts?.includes(call.args.length) ??
      (kindOf(project, value) === "value" && classOf(project, value) !== "Function");
    const pointers = call.args.filter((argument) => kindOf(project, argument) === "value");
    return isOld
      ? manual(
          change.advice,
          pointers.map((pointer) => pointeeOf(site, pointer)),
        )
      : undefined;
  },
} satisfies CppRule;
