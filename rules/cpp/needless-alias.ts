import { type CppRule, fixed, inlineAlias, placeAt } from "../../src/cpp/api.js";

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
    const aliases = [...site.body.locals.values()].flat().flatMap((local) => {
      const edits = inlineAlias(history, site, local);
      return edits ? { local, edits } : [];
    });
    // An alias of an alias waits until that one has gone.
    const isSettled = ({ local }: (typeof aliases)[number]) =>
      !aliases.some((other) => other.local.mentions.some((mention) => mention.holder?.local === local));
    return aliases.filter(isSettled).map(({ local, edits }) =>
      fixed(`Removed \`${local.name}\`, which only renamed another variable.`, edits, {
        at: placeAt(site.body, local.at),
      }),
    );
  },
} satisfies CppRule;
