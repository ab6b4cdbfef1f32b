import type { TypeScriptRule } from "../../src/hosts/typescript/rule.js";
import { adviceOn } from "../../src/hosts/untyped-calls.js";

export default {
  id: "bindings-call",
  summary: "Point out typed-pointer calls into llvm-bindings and llvm-node.",
  reason:
    "These packages wrap the C++ API, so a build of them for LLVM 17 or later cannot offer pointee types. What they " +
    "offer instead depends on the release or fork in use, so the call is not edited.",
  minLlvm: 13,
  example: {
    file: "types.ts",
    before: 'import llvm from "llvm-bindings";\n\nconst handle = (type: llvm.Type) => llvm.PointerType.get(type, 0);\n',
  },

  visitCall(call) {
    const advice = adviceOn(call);
    return advice && `${advice}. Check what your release of ${call.packageName} offers.`;
  },
} satisfies TypeScriptRule;
