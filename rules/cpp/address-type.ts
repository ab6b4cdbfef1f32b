import {
  ADDRESS_CASTS_SINCE,
  askTyped,
  type CppRule,
  calleeName,
  fixed,
  isGap,
  kindOf,
  note,
  pointeeIn,
  pointeeOf,
  rowOf,
  unproven,
  withRole,
} from "../../src/cpp/api.js";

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
  triggers: [...withRole("address"), ...Object.keys(ADDRESS_CASTS_SINCE)],
  requires: /CodeGen/,

  visitCall(call, site) {
    const { project, editor, options } = site;
    const [first, second, third] = call.args;
    const since = ADDRESS_CASTS_SINCE[calleeName(call)];
    const isAddress = kindOf(project, first) === "address";
    const isMade = rowOf(project, call)?.role === "address" && !third && !isAddress;
    const isCast =
      since !== undefined && isAddress && call.args.length <= 3 && (!third || kindOf(project, third) === "other");
    if (!first || !second || !(isMade || isCast)) return;
    const node = isMade ? pointeeOf(site, first) : pointeeIn(site, second);
    if ((since ?? 0) > options.minLlvm)
      return note(`From Clang ${since} this cast takes the element type as its third argument.`, [node]);
    const pointee = askTyped(site, node, call);
    if (isGap(pointee))
      return unproven(`Pass the element type ${isMade ? "after the pointer" : "as the third argument"}`, pointee, [
        node,
      ]);
    const { end } = editor.rangeOf(second, true);
    const edit = isMade
      ? editor.insertArgument(call.args, second, pointee.text)
      : editor.splice(end, end, `, ${pointee.text}`);
    return fixed(`Passed the element type, \`${pointee.text}\`.`, [edit], {
      needs: [node],
      requires: pointee.requires,
    });
  },
} satisfies CppRule;
