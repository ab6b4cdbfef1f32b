import { breakBefore, replace, rewrapAsReceiver } from "../../src/cpp/rewrite/edits.js";
import { unproven } from "../../src/cpp/rewrite/element-types.js";
import { deferred, fixed, manual } from "../../src/cpp/rewrite/outcome.js";
import type { CppRule } from "../../src/cpp/rule.js";
import { quoted } from "../../src/cpp/syntax/forms.js";

const ADDRESS = /CodeGen|Address|ElementBitCast/;

export default {
  id: "address-cast",
  summary: "Turn casts of Clang's Address into withElementType.",
  reason:
    "Such a cast sets the element type, so it cannot simply go. Clang 15 removed CreateBitCast for an Address, " +
    "and Clang 17 replaced CreateElementBitCast with withElementType.",
  minLlvm: 15,
  example: {
    file: "CGExample.cpp",
    before: `#include "CodeGenFunction.h"
Address CodeGenFunction::asBytes(Address A) { return Builder.CreateElementBitCast(A, Int8Ty); }
`,
    after: `#include "CodeGenFunction.h"
Address CodeGenFunction::asBytes(Address A) { return A.withElementType(Int8Ty); }
`,
  },
  needsTypes: true,
  triggers: ["CreateElementBitCast", "getElementBitCast", "CreateBitCast", "getBitCast"],

  skips: (_, text) => !text.holds(ADDRESS),

  visitCall(call, facts) {
    const { name, node, receiver, args } = call;
    const isBuilders = name.startsWith("Create");
    const [address, type, label] = isBuilders ? args : [receiver, ...args];
    if (!address || !type || !facts.isInClang(node)) return;
    if (name === "CreateElementBitCast" ? !facts.isMethodOf(call, "builder") : facts.kindOf(address) !== "address")
      return;
    const hasMethod = facts.options.minLlvm >= 17;
    if (!hasMethod && name.includes("Element")) return deferred();
    const message = "Set the element type with withElementType.";
    const isDroppable = !isBuilders || (facts.isPure(receiver) && facts.isPure(label));
    if (!isDroppable)
      return manual(
        `Call withElementType on ${quoted(address)}, and keep the side effect that the rest of this call may have.`,
      );
    const head = (end: number, text: string) =>
      rewrapAsReceiver({ start: node.start, end }, address, "", `.withElementType(${text}`);

    if (name.includes("Element")) {
      return fixed(
        message,
        isBuilders
          ? [...head(type.start, breakBefore(type)), replace({ start: type.end, end: node.end }, ")")]
          : [replace(call.nameNode, "withElementType")],
      );
    }
    const pointee = facts.pointeeOfType(type, call);
    const { needs } = pointee;
    if (!pointee.known) return unproven(`Call withElementType on ${quoted(address)} with the new pointee`, pointee);
    if (!facts.isPure(type))
      return manual(`Call withElementType(${pointee.text}), and keep ${quoted(type)} if it has a side effect.`, needs);
    if (!hasMethod) {
      const edits = [replace(call.nameNode, name.replace("BitCast", "ElementBitCast")), replace(type, pointee.text)];
      return fixed("Set the element type with an element cast.", edits, { needs });
    }
    return fixed(message, head(node.end, `${pointee.text})`), { needs });
  },
} satisfies CppRule;
