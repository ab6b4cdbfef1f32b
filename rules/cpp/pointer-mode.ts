import {
  type CppRule,
  canVanish,
  classOf,
  fixed,
  isNamed,
  isPure,
  manual,
  numberIn,
  receiverOf,
  rowOf,
  wholeStatementOf,
  withRole,
} from "../../src/cpp/api.js";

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
  triggers: withRole("mode query", "mode switch"),
  isOptional: true,

  visitCall(call, site) {
    const { project, editor } = site;
    const { name, role, answer } = rowOf(project, call) ?? {};
    const isDroppable = [receiverOf(call), ...call.args].every((part) => isPure(project, part));
    const release = { breaksIn: 17 };
    if (role === "mode switch") {
      const mode = call.args.at(-1);
      const statement = wholeStatementOf(call);
      if (mode && numberIn(mode) !== 1) {
        return manual(
          "From LLVM 17 typed pointers cannot be selected: migrate the code that needs them, and delete this call.",
        );
      }
      return statement && isDroppable && canVanish(site, statement)
        ? fixed("Opaque pointers are the only mode.", [editor.remove(statement)], release)
        : manual("Opaque pointers are the only mode. Delete this call, and keep what else the code here does.");
    }
    if (role !== "mode query" || !isNamed(call.callee)) return;
    if (name === "isOpaquePointerTy")
      return fixed("Every pointer is opaque.", [editor.rename(call.callee.at, "isPointerTy")], release);
    if (answer === undefined) return manual("LLVM 16 removed this query: delete it, and the code that sets the mode.");
    // StructType has an isOpaque of its own.
    if (name === "isOpaque" && classOf(project, receiverOf(call)) !== "PointerType") return;
    const message = `With opaque pointers, ${name} is always ${answer}.`;
    return isDroppable
      ? fixed(message, [editor.replace(call, String(answer))], release)
      : manual(`${message} Write that, and keep the side effect that the call may have.`);
  },
} satisfies CppRule;
