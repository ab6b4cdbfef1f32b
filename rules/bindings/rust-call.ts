import type { BindingsRule, BindingsUse } from "../../src/hosts/bindings.js";
import { INKWELL, LLVM_SYS } from "../../src/llvm/bindings.js";

function adviceOn({ name, before, args }: BindingsUse): string | undefined {
  if (!args) return undefined;
  if (LLVM_SYS.includes(name)) return `\`${name}\` takes its type from the pointee; call \`${name}2\` with that type`;
  if (before.endsWith(".") && INKWELL.get(name) === args.length)
    return `\`${name}\` needs the element type as its first argument`;
  if (before.endsWith("CallableValue::"))
    return "A call through a pointer needs the function's type; use `build_indirect_call`";
  const isOfPointer = /^LLVMTypeOf\b/.test(args[0] ?? "") || /(?:get|into_pointer)_type\(\)\.$/.test(before);
  if (!/element_?type/i.test(name) || !isOfPointer) return undefined;
  return `If this is a pointer's type, \`${name}\` asks for a pointee, which \`ptr\` lacks; keep that type beside the value`;
}

export default {
  id: "rust-call",
  summary: "Point out typeless calls into llvm-sys and inkwell.",
  reason:
    "These crates wrap the C API, whose typeless builders fail with opaque pointers and are gone from LLVM 16. " +
    "No type is proven in Rust, so the call is not edited.",
  minLlvm: 13,
  example: {
    file: "emit.rs",
    before: 'use inkwell::builder::Builder;\n\nfn emit(b: &Builder, p: PointerValue) { b.build_load(p, "v"); }\n',
  },
  language: "rust",
  // A crate may rename llvm-sys, or export it from a module of its own.
  evidence: /\b(?:inkwell|llvm_sys)|\bLLVM(?:Value|Builder|Type)Ref\b|\bllvm::core\b/,
  names: [...LLVM_SYS, ...INKWELL.keys(), "try_from", "LLVMGetElementType", "get_element_type"],

  visitUse(use) {
    const advice = adviceOn(use);
    return advice && `${advice}. Rust is not edited.`;
  },
} satisfies BindingsRule;
