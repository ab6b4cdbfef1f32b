import { affectedLocals, type CppRule, deadStoresOf, fixed, placeAt } from "../../src/cpp/api.js";

export default {
  id: "dead-store",
  summary: "Remove an assignment that served only what an edit took out.",
  reason: "Nothing reads the value any more, though the variable is still used elsewhere.",
  minLlvm: 10,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
Value *store(IRBuilder<> &B, Type *Ty, Value *P, Value *V) {
  V = B.CreateTrunc(V, Ty);
  Ty = V->getType()->getPointerTo();
  return B.CreateStore(V, B.CreateBitCast(P, Ty));
}
`,
    after: `using namespace llvm;
Value *store(IRBuilder<> &B, Type *Ty, Value *P, Value *V) {
  V = B.CreateTrunc(V, Ty);
  return B.CreateStore(V, P);
}
`,
  },

  cleanUp(history, site) {
    return affectedLocals(history, site).flatMap((local) =>
      deadStoresOf(history, site, local).map(({ write, edits }) =>
        fixed(`Removed an assignment to \`${local.name}\` that nothing reads any more.`, edits, {
          at: placeAt(site.body, write.first),
        }),
      ),
    );
  },
} satisfies CppRule;
