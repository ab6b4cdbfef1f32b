import { type CppRule, fixed, nameRepeatedType, placeOf, reuseLocals } from "../../src/cpp/api.js";

export default {
  id: "repeated-type",
  summary: "Give a local to a long expression for a type that the edits would repeat.",
  reason:
    "A cast or a subscript at each use hides that all name one type. It is evaluated no earlier than it would be, and a local that already holds it is used.",
  minLlvm: 10,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
static void twice(IRBuilder<> &B, Value *Slot) {
  B.CreateLoad(Slot);
  B.CreateLoad(Slot);
}
void emit(IRBuilder<> &B) { twice(B, B.CreateAlloca(nextType())); }
`,
    after: `using namespace llvm;
static void twice(IRBuilder<> &B, Value *Slot) {
  Type *SlotElemTy = cast<AllocaInst>(Slot)->getAllocatedType();
  B.CreateLoad(SlotElemTy, Slot);
  B.CreateLoad(SlotElemTy, Slot);
}
void emit(IRBuilder<> &B) { twice(B, B.CreateAlloca(nextType())); }
`,
  },

  cleanUp(history, site) {
    const reused = reuseLocals(history, site);
    const found = reused.length > 0 ? reused : [nameRepeatedType(history, site) ?? []].flat();
    return found.map(({ name, edits, at }) => fixed(`Named a type once, in \`${name}\`.`, edits, { at: placeOf(at) }));
  },
} satisfies CppRule;
