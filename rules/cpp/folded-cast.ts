import {
  type Call,
  type CppRule,
  calleeName,
  callOn,
  callTaking,
  type Expr,
  isNamed,
  note,
  rowOf,
  usesOf,
  withRole,
} from "../../src/cpp/api.js";

export default {
  id: "folded-cast",
  summary: "Point out code that relies on a constant cast or GEP that LLVM no longer makes.",
  reason:
    "getOrInsertFunction and getOrInsertGlobal return a symbol of another type without a cast, so a test of the " +
    "result no longer finds the conflict. CreateGlobalStringPtr yields the global itself, not a constant GEP.",
  minLlvm: 15,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
Value *global(IRBuilder<> &B) { return cast<ConstantExpr>(B.CreateGlobalStringPtr("text"))->getOperand(0); }
`,
  },
  triggers: withRole("folded constant"),
  requires: /isa<|ConstantExpr>|GEPOperator>|getOperand\(/,
  showsEarly: true,
  isOptional: true,

  visitCall(call, site) {
    if (rowOf(site.project, call)?.role !== "folded constant") return;
    const callsOn = (expr: Expr): Call[] => usesOf(site, expr).flatMap((use) => callOn(use) ?? callTaking(use) ?? []);
    const tests = callsOn(call).flatMap((each) => (calleeName(each) === "getCallee" ? callsOn(each) : each));
    const isString = calleeName(call) === "CreateGlobalStringPtr";
    const expectsWrapper = ({ callee }: Call) =>
      isNamed(callee) &&
      ((isString && callee.name === "getOperand") ||
        /^(ConstantExpr|GEPOperator)$/.test(callee.type.args[0]?.name ?? ""));
    if (tests.some(expectsWrapper))
      return note("This now yields the global itself, not a constant expression around it.");
    if (isString || !tests.some((test) => calleeName(test) === "isa")) return;
    return note("A symbol of another type is now returned without a cast: compare its type to find a conflict.");
  },
} satisfies CppRule;
