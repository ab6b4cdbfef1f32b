import {
  askTyped,
  type CppRule,
  fixed,
  isClangCodeGen,
  isGap,
  isNamed,
  isPostfix,
  isPure,
  kindOf,
  manual,
  pointeeIn,
  quoted,
  receiverOf,
  rowOf,
  unproven,
  withRole,
} from "../../src/cpp/api.js";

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
  triggers: [...withRole("element cast"), "CreateBitCast"],
  requires: /CodeGen/,

  visitCall(call, site) {
    const { project, editor, options, body } = site;
    const { name = "", owner } = rowOf(project, call) ?? {};
    const isBuilders = owner === "builder";
    const [address, type, label] = isBuilders ? call.args : [receiverOf(call), ...call.args];
    const isElementCast = name.includes("Element");
    if (!address || !type || !isNamed(call.callee) || !isClangCodeGen(project, body.item.file)) return;
    if (!(isBuilders && isElementCast) && (name === "" || kindOf(project, address) !== "address")) return;
    const release = isElementCast ? { since: 17, breaksIn: 17 } : {};
    if (isBuilders && !(isPure(project, receiverOf(call)) && isPure(project, label))) {
      return {
        ...manual(
          `Call withElementType on ${quoted(address)}, and keep the side effect that the rest of this call may have.`,
        ),
        ...release,
      };
    }
    const message = "Set the element type with withElementType.";
    const whole = editor.rangeOf(call);
    const [open, close] = isPostfix(address) ? ["", ""] : ["(", ")"];
    const head = (end: number, text: string) =>
      editor.rewrap(
        { start: whole.start, end },
        editor.rangeOf(address, true),
        open,
        `${close}.withElementType(${text}`,
      );
    if (isElementCast) {
      const kept = editor.rangeOf(type, true);
      const edits = isBuilders
        ? [...head(kept.start, editor.breakBefore(kept.start)), editor.splice(kept.end, whole.end, ")")]
        : [editor.rename(call.callee.at, "withElementType")];
      return fixed(message, edits, release);
    }
    const needs = [pointeeIn(site, type)];
    const pointee = askTyped(site, pointeeIn(site, type), call);
    if (isGap(pointee))
      return unproven(`Call withElementType on ${quoted(address)} with the new pointee`, pointee, needs);
    if (!isPure(project, type))
      return manual(`Call withElementType(${pointee.text}), and keep ${quoted(type)} if it has a side effect.`, needs);
    const details = { needs, requires: pointee.requires };
    if (options.minLlvm >= 17) return fixed(message, head(whole.end, `${pointee.text})`), details);
    const edits = [
      editor.rename(call.callee.at, name.replace("BitCast", "ElementBitCast")),
      editor.replace(type, pointee.text),
    ];
    return fixed("Set the element type with an element cast.", edits, details);
  },
} satisfies CppRule;
