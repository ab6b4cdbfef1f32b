import {
  affectedLocals,
  type CppRule,
  deadStoresOf,
  fixed,
  joinFirstStore,
  localsOf,
  placeAt,
  removeSelfAssignment,
} from "../../src/cpp/api.js";

export default {
  id: "dead-store",
  summary: "Remove an assignment that served only what an edit took out.",
  reason:
    "Nothing reads the value any more, though the variable is still used elsewhere. The same goes for an assignment to itself that an edit left, and for the null of a new local that is set at once.",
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
    const { body } = site;
    const unread = affectedLocals(history, site).flatMap((local) =>
      deadStoresOf(history, site, local).map(({ write, edits }) =>
        fixed(`Removed an assignment to \`${local.name}\` that nothing reads any more.`, edits, {
          at: placeAt(site.body, write.first),
        }),
      ),
    );
    // The other two may concern the same statement, so they wait.
    if (unread.length > 0) return unread;
    const idle = body.steps.flatMap((write) => {
      const edits = removeSelfAssignment(history, site, write);
      return edits
        ? fixed("Removed an assignment of a variable to itself.", edits, { at: placeAt(body, write.first) })
        : [];
    });
    const joined = localsOf(body).flatMap((local) => {
      const edits = joinFirstStore(history, site, local);
      return edits
        ? fixed(`Declared \`${local.name}\` with its first value.`, edits, { at: placeAt(body, local.at) })
        : [];
    });
    return [...idle, ...joined];
  },
} satisfies CppRule;
