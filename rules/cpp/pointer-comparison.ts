import {
  type CppRule,
  calleeName,
  type Expr,
  isNull,
  kindOf,
  locate,
  note,
  placeOf,
  rowOf,
  usesOf,
  withRole,
} from "../../src/cpp/api.js";

export default {
  id: "pointer-comparison",
  summary: "Point out comparisons with a typed pointer type.",
  reason:
    "Once pointers are opaque, any two pointer types in one address space are equal, so a test that told i8* from" +
    " i32* passes for both.",
  minLlvm: 15,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
bool isString(Value *V) { return V->getType() == Type::getInt8PtrTy(V->getContext()); }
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
    // An assertion that passes more often does no harm.
    const isAsserted = (expr: Expr | undefined): boolean =>
      expr !== undefined && (calleeName(expr) === "assert" || isAsserted(expr.parent));
    const comparison = usesOf(site, call)
      .map(({ parent }) => parent)
      .find(
        (each) =>
          each?.kind === "binary" &&
          /^[=!]=$/.test(each.operator) &&
          !isNull(each.left) &&
          !isNull(each.right) &&
          !isAsserted(each),
      );
    return (
      comparison &&
      note(`The comparison at ${locate(placeOf(comparison))} now holds for any pointer in the same address space.`)
    );
  },
} satisfies CppRule;
