// Judges a call by its spelling alone, for languages in which we know no expression's class.
import { FUNCTIONS } from "../llvm/functions.js";

export interface SpelledCall {
  readonly name: string;
  /** The class before a static method, if it is known to be LLVM's. */
  readonly owner?: string;
  readonly args: readonly string[];
}

const LIKE_A_TYPE = /Ty\b|Type|\b(?:ty|type|T|i\d+)\b|_ty(?:pe)?\b/;
const LIKE_A_CONTEXT = /(?:context|ctx|\bC)(?:\(\))?$/i;

function lacksType({ name, args }: SpelledCall): boolean {
  // llvm-node spells the builder's methods with a small letter.
  const signature = FUNCTIONS.get(name.replace(/^create/, "Create"))?.find(
    ({ owner }) => owner === "builder" || owner === `${name}::`,
  )?.signature;
  // A call may go without a type for good, when its callee is a function.
  const arity = signature?.family === "call" ? undefined : signature?.typedFrom;
  const [first] = args;
  // Clang's `Address` carries its element type.
  if (arity === undefined || first === undefined || /\bAddress\(/.test(first)) return false;
  if (args.length < arity || /^(?:nullptr|NULL)$/.test(first)) return true;
  // The argument after a typeless call's last one is its name, or a load's volatile flag.
  const isTrailing = /^["'`]|^(?:true|false)$|volatile|name/i.test(args[arity - 1] ?? "");
  const hasOptionalOperands = name.includes("Masked");
  return (isTrailing || hasOptionalOperands) && !LIKE_A_TYPE.test(first);
}

/** What is wrong with a call under opaque pointers and what to write, or nothing if it is fine. */
export function adviceOn(call: SpelledCall): string | undefined {
  const { name, owner, args } = call;
  const role = FUNCTIONS.get(name)?.[0]?.role;
  if (role === "pointer getter" || name === "getPointerTo") {
    return `\`${name}\` builds a typed pointer; ask for \`ptr\` with \`getPtrTy\`, or with \`PointerType\` and a context`;
  }
  if (owner === "PointerType" && /^get(?:Unqual)?$/.test(name) && args[0] && !LIKE_A_CONTEXT.test(args[0])) {
    return `This \`PointerType\` is built from a pointee; pass the context to \`${name}\` instead`;
  }
  if (role === "pointee query")
    return `\`${name}\` asks for a pointee, which \`ptr\` lacks; keep that type beside the value`;
  return lacksType(call) ? `\`${name}\` needs the element type as its first argument` : undefined;
}
