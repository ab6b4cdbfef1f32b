import type { BindingsRule, BindingsUse } from "../../src/hosts/bindings.js";
import { LLVMLITE } from "../../src/llvm/bindings.js";

/** Much else has a `load`, so its receiver must be named like a builder, or be given one. */
function isOnBuilder({ name, before, code }: BindingsUse): boolean {
  const receiver = /(\w+)\.$/.exec(before)?.[1];
  if (!receiver) return false;
  const binding = new RegExp(String.raw`\b${receiver} *[:=] *[\w.]*IRBuilder\b`);
  return name !== "load" || /builder|^(?:b|bld|irb)$/i.test(receiver) || binding.test(code);
}

function adviceOn(use: BindingsUse): string | undefined {
  const { name, before, args } = use;
  const parameter = LLVMLITE.get(name);
  if (!parameter)
    return before.endsWith(".") ? "An opaque pointer has no `pointee`; keep that type beside the value" : undefined;
  if (!args || !isOnBuilder(use)) return undefined;
  const { keyword, place } = parameter;
  const isGiven =
    args.length > place || args.some((arg) => arg.startsWith("*") || arg.split("=")[0]?.trim() === keyword);
  return isGiven ? undefined : `With an opaque pointer, \`${name}\` needs the element type as \`${keyword}=\``;
}

export default {
  id: "python-call",
  summary: "Point out typeless calls into llvmlite.",
  reason:
    "llvmlite's builder takes a type from the pointee unless it is given one, and its opaque pointers, for LLVM 15 " +
    "and later, have none. No type is proven in Python, so the call is not edited.",
  minLlvm: 13,
  example: {
    file: "emit.py",
    before: "from llvmlite import ir\n\ndef emit(builder, p):\n    return builder.load(p)\n",
  },
  language: "python",
  evidence: /\b(?:from|import) +llvmlite\b/,
  names: [...LLVMLITE.keys(), "pointee"],

  visitUse(use) {
    const advice = adviceOn(use);
    return advice && `${advice}. Python is not edited.`;
  },
} satisfies BindingsRule;
