import { type CppRule, declareClass, fixed, localsOf, placeAt } from "../../src/cpp/api.js";

export default {
  id: "declared-class",
  summary: "Declare a local with the class of its value, in place of the casts that an edit would need.",
  reason: "One word in the declaration saves a cast at each use. A local whose class matters to other code keeps it.",
  minLlvm: 10,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
AllocaInst *temporary(IRBuilder<> &B) { return B.CreateAlloca(nextType()); }
Value *read(IRBuilder<> &B) {
  Value *Slot = temporary(B);
  return B.CreateLoad(Slot);
}
`,
    after: `using namespace llvm;
AllocaInst *temporary(IRBuilder<> &B) { return B.CreateAlloca(nextType()); }
Value *read(IRBuilder<> &B) {
  AllocaInst *Slot = temporary(B);
  return B.CreateLoad(Slot->getAllocatedType(), Slot);
}
`,
  },

  cleanUp(history, site) {
    return localsOf(site.body).flatMap((local) => {
      const edits = declareClass(history, site, local);
      return edits
        ? fixed(`Declared \`${local.name}\` with the class of its value.`, edits, { at: placeAt(site.body, local.at) })
        : [];
    });
  },
} satisfies CppRule;
