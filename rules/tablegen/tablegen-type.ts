import type { TableGenRule } from "../../src/hosts/tablegen.js";
import { TABLEGEN_TYPES } from "../../src/llvm/changed-signatures.js";

export default {
  id: "tablegen-type",
  summary: "Point out typed pointers in the definitions of intrinsics.",
  reason:
    "LLVM 17 removed LLVMPointerType, LLVMPointerTo and their relatives from Intrinsics.td, and the pointee from " +
    "LLVMQualPointerType. An intrinsic that needs the pointee takes it from an elementtype attribute.",
  minLlvm: 13,
  example: {
    file: "IntrinsicsToy.td",
    before: "def int_toy_peek : Intrinsic<[llvm_i32_ty], [LLVMPointerType<llvm_i32_ty>]>;\n",
  },

  visitType({ name, args }) {
    const { oldCount = 0, successor } = TABLEGEN_TYPES[name] ?? {};
    if (!successor || args.length !== oldCount) return;
    return `\`${name}\` names a pointee; from LLVM 17 write \`${successor}\`. TableGen is not edited.`;
  },
} satisfies TableGenRule;
