import { testsOf } from "../../src/cpp/flow/origins.js";
import { note } from "../../src/cpp/rewrite/outcome.js";
import type { CppRule } from "../../src/cpp/rule.js";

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
  triggers: ["CreateGlobalStringPtr", "getOrInsertFunction", "getOrInsertGlobal"],

  skips: (offset, text) => !/isa<|ConstantExpr>|GEPOperator>|getOperand\(/.test(text.restOfFunction(offset)),

  visitCall(call, facts) {
    const isString = call.name === "CreateGlobalStringPtr";
    if (!facts.isMethodOf(call, isString ? "builder" : "module")) return;
    const tests = testsOf(call.node);
    if (
      tests.some(
        ({ name, templateArgument }) =>
          (isString && name === "getOperand") || /(ConstantExpr|GEPOperator)$/.test(templateArgument?.code ?? ""),
      )
    ) {
      return note("This now yields the global itself, not a constant expression around it.");
    }
    if (isString || !tests.some(({ name }) => name === "isa")) return;
    return note("A symbol of another type is now returned without a cast: compare its type to find a conflict.");
  },
} satisfies CppRule;
