import { type CppRule, fixed, idleCopies, needlessAliases, needlessCopies, placeAt } from "../../src/cpp/api.js";

export default {
  id: "needless-alias",
  summary: "Remove a local that, without its cast, only renames another.",
  reason: "Two names for one pointer hide that they are the same. A copy stays where its original changes.",
  minLlvm: 10,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
void store(IRBuilder<> &B, Value *Raw, Value *V) {
  Value *Typed = B.CreateBitCast(Raw, V->getType()->getPointerTo());
  B.CreateStore(V, Typed);
}
`,
    after: `using namespace llvm;
void store(IRBuilder<> &B, Value *Raw, Value *V) {
  B.CreateStore(V, Raw);
}
`,
  },

  cleanUp(history, site) {
    const aliases = needlessAliases(history, site);
    if (aliases.length === 0) {
      const copies = needlessCopies(history, site).map(({ write, edits }) => ({ at: write.first, edits }));
      return (copies.length > 0 ? copies : idleCopies(history, site)).map(({ at, edits }) =>
        fixed("Removed a copy that only renamed another variable.", edits, { at: placeAt(site.body, at) }),
      );
    }
    return aliases.map(({ local, edits }) =>
      fixed(`Removed \`${local.name}\`, which only renamed another variable.`, edits, {
        at: placeAt(site.body, local.at),
      }),
    );
  },
} satisfies CppRule;
