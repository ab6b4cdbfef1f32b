import { insert, insertArgument } from "../../src/cpp/rewrite/edits.js";
import { unproven } from "../../src/cpp/rewrite/element-types.js";
import { fixed, note } from "../../src/cpp/rewrite/outcome.js";
import type { CppRule } from "../../src/cpp/rule.js";

const CASTS_SINCE: Readonly<Record<string, number>> = {
  CreatePointerBitCastOrAddrSpaceCast: 15,
  CreateAddrSpaceCast: 19,
};

export default {
  id: "address-type",
  summary: "Give Clang's Address its element type.",
  reason:
    "Clang 15 removed the Address constructor without an element type, and made " +
    "CreatePointerBitCastOrAddrSpaceCast take one for an Address. CreateAddrSpaceCast followed in Clang 19.",
  minLlvm: 14,
  example: {
    file: "CGExample.cpp",
    before: `#include "CodeGenFunction.h"
Address addressOf(llvm::AllocaInst *Slot, CharUnits Align) { return Address(Slot, Align); }
`,
    after: `#include "CodeGenFunction.h"
Address addressOf(llvm::AllocaInst *Slot, CharUnits Align) { return Address(Slot, Slot->getAllocatedType(), Align); }
`,
  },
  needsTypes: true,
  triggers: ["Address", "ConstantAddress", ...Object.keys(CASTS_SINCE)],

  visitCall(call, facts) {
    const [first, second] = call.args;
    if (!first || !second || call.args.length !== 2 || !facts.isInClang(call.node)) return;
    const since = CASTS_SINCE[call.name];
    if (since === undefined) {
      if (call.receiver || !facts.isConstruction(call) || facts.kindOf(first) === "address") return;
      const pointee = facts.pointeeOfValue(first, call);
      if (!pointee.known) return unproven("Pass the element type after the pointer", pointee);
      return fixed(`Passed the element type, \`${pointee.text}\`.`, [insertArgument(call, second, pointee.text)], {
        needs: pointee.needs,
      });
    }
    if (facts.kindOf(first) !== "address") return;
    const pointee = facts.pointeeOfType(second, call);
    const { needs } = pointee;
    if (since > facts.options.minLlvm)
      return note(`From Clang ${since} this cast takes the element type as its third argument.`, needs);
    if (!pointee.known) return unproven("Pass the element type as the third argument", pointee);
    return fixed(`Passed the element type, \`${pointee.text}\`.`, [insert(second.end, `, ${pointee.text}`)], { needs });
  },
} satisfies CppRule;
