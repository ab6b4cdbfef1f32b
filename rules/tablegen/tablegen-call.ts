import type { TableGenRule } from "../../src/hosts/tablegen.js";
import { adviceOn } from "../../src/hosts/untyped-calls.js";

export default {
  id: "tablegen-call",
  summary: "Point out typed-pointer calls in the C++ of a TableGen file.",
  reason:
    "TableGen pastes this C++ into generated code, where LLVM 14 rejects the typeless builders and LLVM 18 the typed " +
    "getters. Its operands are placeholders, so no type can be proven.",
  minLlvm: 13,
  example: {
    file: "Ops.td",
    before: "def LoadOp : Op {\n  string llvmBuilder = [{ $res = builder.CreateLoad($addr); }];\n}\n",
  },

  visitCall(call) {
    const advice = adviceOn(call);
    return advice && `${advice}. C++ inside TableGen is not edited.`;
  },
} satisfies TableGenRule;
