import { type CppRule, fixed, placeAt, removeEmptyBlock, statementsOf } from "../../src/cpp/api.js";

export default {
  id: "empty-branch",
  summary: "Remove a branch or a loop whose only statement an edit took out.",
  reason: "It has nothing left to do. A condition with a side effect keeps its cast instead.",
  minLlvm: 10,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
void store(IRBuilder<> &B, Value *P, Value *V, bool IsBytes) {
  if (IsBytes && V)
    P = B.CreateBitCast(P, B.getInt8PtrTy());
  B.CreateStore(V, P, IsBytes);
}
`,
    after: `using namespace llvm;
void store(IRBuilder<> &B, Value *P, Value *V, bool IsBytes) {
  B.CreateStore(V, P, IsBytes);
}
`,
  },

  cleanUp(history, site) {
    return statementsOf(site.body).flatMap((statement) => {
      const edits = removeEmptyBlock(history, site, statement);
      return edits
        ? fixed("Removed a branch that has nothing left to do.", edits, { at: placeAt(site.body, statement.first) })
        : [];
    });
  },
} satisfies CppRule;
