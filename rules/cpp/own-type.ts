import {
  accessOf,
  askTyped,
  type Call,
  type CppRule,
  calleeName,
  callTaking,
  holdsPointers,
  isGap,
  isOwnType,
  looksInside,
  manual,
  note,
  type Outcome,
  ofFamily,
  pointeeOf,
  pointerTypedAsItself,
  quoted,
  type Site,
} from "../../src/cpp/api.js";

function checkAttribute(site: Site, attribute: Call): Outcome | undefined {
  const pointer = pointerTypedAsItself(site, attribute);
  const holds = pointer && holdsPointers(site.project, pointer);
  if (!pointer || holds) return;
  const advice = `This is the type of ${quoted(pointer)} itself, and the attribute takes the type that it points to.`;
  return (holds === false ? manual : note)(advice, [pointeeOf(site, pointer)]);
}

export default {
  id: "own-type",
  summary: "Report a pointer's own type where its pointee belongs.",
  reason:
    "A port that passes P->getType() as the type of a GEP, a call or an elementtype attribute compiles, and with " +
    "opaque pointers nothing checks it: the GEP steps by the size of a pointer.",
  minLlvm: 10,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
Value *field(IRBuilder<> &B, AllocaInst *Pair) { return B.CreateStructGEP(Pair->getType(), Pair, 1); }
`,
  },
  triggers: [
    ...ofFamily("gep", "difference", "call", "load"),
    "Attribute::ElementType",
    "AttrKind::ElementType",
    "LLVMCreateTypeAttribute",
  ],
  requires: /\bgetType\b|\bLLVMTypeOf\b|Cast\b/,

  visitCall(call, site) {
    const { project } = site;
    if (calleeName(call) === "LLVMCreateTypeAttribute") return checkAttribute(site, call);
    const access = accessOf(project, call);
    if (access?.form !== "typed" || !access.type || !isOwnType(project, access.type, access.pointer)) return;
    const { type, pointer, signature } = access;
    const node = pointeeOf(site, pointer);
    const fault = `${quoted(type)} is the type of the pointer itself`;
    const holds = looksInside(project, access) ? false : holdsPointers(project, pointer);
    // Loading a pointer through a pointer is common, and right.
    if (holds || (holds === undefined && signature.family === "load")) return;
    if (holds === undefined) return note(`${fault}, which is right only if it points to pointers.`, [node]);
    const pointee = askTyped(site, node, call);
    const isAtHand = !isGap(pointee) && pointee.requires.length === 0;
    const advice = `${fault}: pass ${isAtHand ? `\`${pointee.text}\`, the type` : "the type"} that it points to.`;
    return (signature.family === "load" ? note : manual)(advice, [node]);
  },

  visitName(name, site) {
    const attribute = callTaking(name);
    return attribute && calleeName(attribute) === "get" ? checkAttribute(site, attribute) : undefined;
  },
} satisfies CppRule;
