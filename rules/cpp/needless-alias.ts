import { type CppRule, type Expr, fixed, idleCopies, inlineAlias, needlessCopies, placeAt } from "../../src/cpp/api.js";

/** The choice or the comparison whose operands have to agree on a class. */
function choiceAround(expr: Expr): Expr {
  const { parent } = expr;
  return parent?.kind === "conditional" || parent?.kind === "binary" ? choiceAround(parent) : expr;
}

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
    if (aliases.length === 0) {
      const copies = needlessCopies(history, site).map(({ write, edits }) => ({ at: write.first, edits }));
      return (copies.length > 0 ? copies : idleCopies(history, site)).map(({ at, edits }) =>
        fixed("Removed a copy that only renamed another variable.", edits, { at: placeAt(site.body, at) }),
      );
    }
    // An alias of an alias waits until that one has gone.
    const isSettled = ({ local }: (typeof aliases)[number]) =>
      !aliases.some((other) => other.local.mentions.some((mention) => mention.holder?.local === local));
    // An operand may get a more derived class only while the others keep theirs, so they go one at a time.
    const taken = new Set<Expr>();
    const isAlone = ({ local }: (typeof aliases)[number]) => {
      const choices = local.mentions.map(choiceAround);
      if (choices.some((choice) => taken.has(choice))) return false;
      for (const choice of choices) taken.add(choice);
      return true;
    };
    return aliases
      .filter(isSettled)
      .filter(isAlone)
      .map(({ local, edits }) =>
        fixed(`Removed \`${local.name}\`, which only renamed another variable.`, edits, {
          at: placeAt(site.body, local.at),
        }),
      );
  },
} satisfies CppRule;
