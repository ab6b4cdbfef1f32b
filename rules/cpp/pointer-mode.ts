import { MODE_ANSWERS } from "../../src/cpp/llvm/signatures.js";
import { deleteCall, replaceWithConstant } from "../../src/cpp/rewrite/constants.js";
import { replace } from "../../src/cpp/rewrite/edits.js";
import { fixed, manual } from "../../src/cpp/rewrite/outcome.js";
import type { CppRule } from "../../src/cpp/rule.js";
import { integerValue } from "../../src/cpp/syntax/forms.js";

const SWITCHES = ["setOpaquePointers", "enableOpaquePointers", "LLVMContextSetOpaquePointers"];

export default {
  id: "pointer-mode",
  summary: "Settle the calls that ask for, or set, the pointer mode.",
  reason:
    "From LLVM 17 every pointer is opaque. The queries and switches of LLVM 13 to 16 are deprecated there and " +
    "gone by LLVM 20.",
  minLlvm: 15,
  example: {
    file: "emit.cpp",
    before: `using namespace llvm;
bool isPointer(LLVMContext &C, Type *T) {
  C.setOpaquePointers(true);
  return T->isOpaquePointerTy();
}
`,
    after: `using namespace llvm;
bool isPointer(LLVMContext &C, Type *T) {
  return T->isPointerTy();
}
`,
  },
  triggers: [...Object.keys(MODE_ANSWERS), "isOpaquePointerTy", ...SWITCHES, "hasSetOpaquePointersValue"],

  visitCall(call, facts) {
    const { name, args, receiver } = call;
    const kind = /Pointers/.test(name) ? "context" : "type";
    if (!(name.startsWith("LLVM") ? facts.isFreeFunction(call) : receiver && facts.isMethodOf(call, kind))) return;
    if (name === "isOpaquePointerTy") return fixed("Every pointer is opaque.", [replace(call.nameNode, "isPointerTy")]);
    if (name === "hasSetOpaquePointersValue")
      return manual("LLVM 16 removed this query: delete it, and the code that sets the mode.");
    if (SWITCHES.includes(name)) {
      const mode = args.at(-1);
      if (!mode || integerValue(mode) === 1) return deleteCall(facts, call, "Opaque pointers are the only mode.");
      return manual(
        "From LLVM 17 typed pointers cannot be selected: migrate the code that needs them, and delete this call.",
      );
    }
    // StructType has an isOpaque of its own.
    if (name === "isOpaque" && facts.classOf(receiver)?.name !== "PointerType") return;
    return replaceWithConstant(facts, call, MODE_ANSWERS[name] === "true");
  },
} satisfies CppRule;
