/** Facts about LLVM's intrinsics. */

/**
 * The intrinsics of LLVM 12 to 22 that a pointer type can overload, by the start of their names.
 * LLVM itself finds an overloaded intrinsic by such a prefix.
 */
const OVERLOADED_ON_POINTERS = String.raw`
  addressofreturnaddress annotation coro\.suspend\.(async|retcon) eh\.exceptionpointer frameaddress
  invariant\.(start|end|group\.barrier) is\.constant (launder|strip)\.invariant\.group lifetime\.(start|end)
  masked\.(load|store|gather|scatter|expandload|compressstore) matrix\.(column\.major|columnwise)\.(load|store)
  memcpy memmove memset objectsize prefetch preserve\.(array|struct|union)\.access\.index (ptr|var)\.annotation
  ptrmask sponentry ssa\.copy stack(save|restore) thread\.pointer threadlocal\.address va_(start|end|copy)
  vp\.(load|store|gather|scatter|inttoptr|ptrtoint|select|merge|icmp)
  (experimental\.)?vector\.(extract|insert|reverse|splice)
  experimental\.(deoptimize|gc\.(statepoint|result|relocate|get\.pointer)|vp\.(strided|splice))
  aarch64\.(lda?xr|stl?xr|tagp|neon\.(ld|st)[1-4](x[2-4]|lane|r)?|sve\.(while(rw|wr)|ld[2-4]))
  amdgcn\.(atomic\.(inc|dec)|ds\.(append|consume|fadd|fmin|fmax)|(flat|global)\.atomic|(soft|strict\.)?w[qw]m)
  arm\.(ld[ra]ex|st[rl]ex|neon\.v(ld|st)[1-4](x[2-4]|lane|dup)?|mve\.(v(ld|st)[24]q|vldr\.gather\.offset|vstr\.scatter\.offset))
  bpf\.(passthrough|preserve\.field\.info|btf\.type\.id)
  (loongarch|riscv)\.masked\.(atomicrmw|cmpxchg|strided) riscv\.seg[2-8]\.load
  nvvm\.(atomic|compiler\.(error|warn)|ld[gu]\.global|ldmatrix|move\.ptr|ptr|reflect|texsurf\.handle|wmma)
  ppc\.cfence
  xcore\.(chkct|clrpt|e[de]u|endin|freer|get(r|st|ts)|in(ct|t|shr)?|init(cp|dp|lr|pc|sp)|mjoin|msync|out(ct|shr|t)?|peek)
  xcore\.(set(c|clk|d|ev|psc|pt|rdy|tw|v)|syncr|testw?ct)`;

const KNOWN = new RegExp(String.raw`^llvm\.(?:${OVERLOADED_ON_POINTERS.trim().split(/\s+/).join("|")})[.~#]`);

/** Whether LLVM knows the intrinsic, and so renames it after the types of its declaration. */
export function isKnownIntrinsic(name: string): boolean {
  return KNOWN.test(name);
}

/** The releases that overloaded an intrinsic on one more pointer: `llvm.ptr.annotation.p0` is `.p0.p0` from LLVM 16. */
const LATER_POINTER_OVERLOADS: readonly (readonly [RegExp, number])[] = [
  [/^llvm\.(?:ptr\.|var\.)?annotation\b/, 16],
  [/^llvm\.stack(?:save|restore)\b/, 18],
  [/^llvm\.va_(?:start|end|copy)\b/, 19],
  [/^llvm\.thread\.pointer\b/, 21],
];

/** The release from which the intrinsic's name has one more pointer suffix, if its suffix depends on the release. */
export function releaseOfExtraSuffix(name: string): number | undefined {
  return LATER_POINTER_OVERLOADS.find(([pattern]) => pattern.test(name))?.[1];
}

/** The argument whose pointee type the verifier wants in an `elementtype` attribute. */
const ELEMENT_TYPE_ARGUMENTS: readonly (readonly [RegExp, number])[] = [
  [/^llvm\.(?:arm\.ld[ra]ex|aarch64\.lda?xr|preserve\.(?:array|struct)\.access\.index)\b/, 0],
  [/^llvm\.(?:arm\.st[rl]ex|aarch64\.stl?xr)\b/, 1],
  [/^llvm\.experimental\.gc\.statepoint\b/, 2],
];

/** Finds the names of those intrinsics in a text. */
export const TAKES_ELEMENT_TYPE = new RegExp(ELEMENT_TYPE_ARGUMENTS.map(([{ source }]) => source.slice(1)).join("|"));

export function elementTypeArgument(name: string): number | undefined {
  return ELEMENT_TYPE_ARGUMENTS.find(([pattern]) => pattern.test(name))?.[1];
}
