import {
  type CppRule,
  distinctionsOf,
  kindOf,
  locate,
  manual,
  note,
  type Outcome,
  rowOf,
  withRole,
} from "../../src/cpp/api.js";

const DISPATCH = {
  comparison:
    "This tells pointer types apart by their pointees, and they become one type: compare the element types instead.",
  key: "The pointer types among this map's keys become one key: use their element types instead.",
};

const WIDENS = {
  comparison: "now holds for any pointer in the same address space",
  key: "now stands for any pointer in the same address space",
};

export default {
  id: "pointer-comparison",
  summary: "Report code that tells typed pointer types apart.",
  reason:
    "Once pointers are opaque, any two pointer types in one address space are equal, so a test that told i8* from" +
    " i32* passes for both, and a map has one entry for them. Where two such types meet, they stay as records and " +
    "the finding is manual; a comparison with a single one gets a note.",
  minLlvm: 15,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
unsigned width(Type *T, LLVMContext &C) {
  if (T == Type::getInt8PtrTy(C)) return 1;
  return T == Type::getInt32PtrTy(C) ? 4 : 0;
}
`,
  },
  triggers: withRole("pointer getter", "pointer constructor"),
  showsEarly: true,
  isOptional: true,

  visitCall(call, site) {
    const { project } = site;
    const role = rowOf(project, call)?.role;
    if (role !== "pointer getter" && (role !== "pointer constructor" || kindOf(project, call.args[0]) === "context"))
      return;
    const all = distinctionsOf(project, call);
    const near = all.find(({ expr, isDispatch }) => !isDispatch && expr.body === call.body);
    return all.flatMap((each): Outcome | [] => {
      const { is, expr, at, needs } = each;
      if (each.isDispatch) return { ...manual(DISPATCH[is], needs), at };
      if (each === near) return note(`The ${is} at ${locate(at)} ${WIDENS[is]}.`);
      return expr.body === call.body || each.guardsCast ? [] : { ...note(`This ${is} ${WIDENS[is]}.`), at };
    });
  },
} satisfies CppRule;
