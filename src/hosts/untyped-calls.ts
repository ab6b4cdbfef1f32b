// Judges a call by its spelling alone, for languages in which we know no expression's class.

export interface SpelledCall {
  readonly name: string;
  /** The class before a static method, if it is known to be LLVM's. */
  readonly owner?: string;
  readonly args: readonly string[];
}

const TYPED_GETTER = /^get(?:Int(?:\d+|N)|Half|BFloat|Float|Double|X86_(?:FP80|MMX|AMX)|(?:PPC_)?FP128)PtrTy$/;
const POINTEE_QUERY = /^get(?:NonOpaque)?PointerElementType$/;

/** The fewest arguments that each builder takes once the type is among them. */
const TYPED_ARITY: ReadonlyMap<string, number> = new Map(
  Object.entries({
    Load: 2,
    AlignedLoad: 3,
    MaskedLoad: 4,
    MaskedGather: 3,
    GEP: 3,
    InBoundsGEP: 3,
    StructGEP: 3,
    ConstGEP1_32: 3,
    ConstGEP1_64: 3,
    ConstGEP2_64: 4,
    ConstInBoundsGEP1_64: 3,
    ConstInBoundsGEP2_64: 4,
    PtrDiff: 3,
  }),
);

const LIKE_A_TYPE = /Ty\b|Type|\b(?:ty|type|T|i\d+)\b|_ty(?:pe)?\b/;
const LIKE_A_CONTEXT = /(?:context|ctx|\bC)(?:\(\))?$/i;

function lacksType({ name, args }: SpelledCall): boolean {
  const arity = /^[Cc]reate/.test(name) ? TYPED_ARITY.get(name.slice("create".length)) : undefined;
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
  if (TYPED_GETTER.test(name) || name === "getPointerTo") {
    return `\`${name}\` builds a typed pointer; ask for \`ptr\` with \`getPtrTy\`, or with \`PointerType\` and a context`;
  }
  if (owner === "PointerType" && /^get(?:Unqual)?$/.test(name) && args[0] && !LIKE_A_CONTEXT.test(args[0])) {
    return `This \`PointerType\` is built from a pointee; pass the context to \`${name}\` instead`;
  }
  if (POINTEE_QUERY.test(name))
    return `\`${name}\` asks for a pointee, which \`ptr\` lacks; keep that type beside the value`;
  return lacksType(call) ? `\`${name}\` needs the element type as its first argument` : undefined;
}
