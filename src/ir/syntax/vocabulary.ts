/** The words of LLVM IR, from the syntax of LLVM 3 to that of today. */
import { wordSet } from "../../llvm/words.js";

/** Types that are words of C, assembly or English too, so that they do not show a text to be IR. */
export const COMMON_TYPE_WORDS = wordSet("void half float double label metadata token ptr");

const PRIMITIVE_TYPES = wordSet(`void half bfloat float double fp128 x86_fp80 ppc_fp128 x86_mmx x86_amx
  label metadata token ptr`);

/** Types to which LLVM has never allowed a pointer. */
export const INVALID_POINTEES = wordSet("void label metadata token");

export function isTypeWord(word: string): boolean {
  if (word[0] !== "i") return PRIMITIVE_TYPES.has(word);
  for (let i = 1; i < word.length; i++) if (word.charCodeAt(i) < 48 || word.charCodeAt(i) > 57) return false;
  return word.length > 1;
}

/** Operations that may stand in a constant expression too. */
export const CONSTANT_OPERATIONS =
  wordSet(`getelementptr bitcast addrspacecast inttoptr ptrtoint trunc zext sext fptrunc
  fpext fptoui fptosi uitofp sitofp add sub mul udiv sdiv urem srem shl lshr ashr and or xor fadd fsub fmul fdiv frem
  fneg icmp fcmp select extractelement insertelement shufflevector extractvalue insertvalue`);

export const OPCODES: ReadonlySet<string> = new Set([
  ...CONSTANT_OPERATIONS,
  ...wordSet(`ret br switch indirectbr invoke callbr resume catchswitch catchret cleanupret alloca load store cmpxchg
    atomicrmw phi freeze call tail musttail notail va_arg landingpad catchpad cleanuppad uselistorder`),
]);

export const TOP_LEVEL_KEYWORDS = wordSet("declare define attributes target module source_filename uselistorder_bb");

/** Words that are, or begin, a constant. */
export const CONSTANT_WORDS: ReadonlySet<string> = new Set([
  ...CONSTANT_OPERATIONS,
  ...wordSet("null undef poison zeroinitializer true false none blockaddress dso_local_equivalent no_cfi"),
]);

/** Parameter attributes that took their type from the pointee until LLVM 12. */
export const TYPED_ATTRIBUTES = wordSet("byval sret inalloca byref");

export const PARAMETER_ATTRIBUTES: ReadonlySet<string> = new Set([
  ...TYPED_ATTRIBUTES,
  ...wordSet(`zeroext signext inreg preallocated elementtype align noalias nocapture nofree nest returned nonnull
    dereferenceable dereferenceable_or_null swiftself swiftasync swifterror immarg noundef alignstack allocalign
    allocptr readnone readonly writeonly`),
]);

const OTHER_KEYWORDS = wordSet(`x vscale addrspace to type opaque define declare global constant alias ifunc ... asm
  sideeffect inteldialect unwind within from caller cleanup catch filter personality prefix prologue section comdat gc
  volatile atomic inbounds inrange weak syncscope singlethread unordered monotonic acquire release acq_rel seq_cst
  xchg nand max min umax umin fmax fmin nuw nsw exact fast nnan ninf nsz arcp contract afn reassoc
  eq ne ugt uge ult ule sgt sge slt sle oeq ogt oge olt ole one ord ueq une uno c
  private internal available_externally linkonce linkonce_odr weak_odr common appending extern_weak external
  hidden protected dllimport dllexport dso_local thread_local unnamed_addr local_unnamed_addr
  nounwind noreturn noinline alwaysinline builtin nobuiltin cold convergent optsize minsize ssp uwtable`);

/** Whether IR uses the word. One that it does not use shows a comment to be prose. */
export function isKeyword(word: string): boolean {
  return (
    isTypeWord(word) ||
    OPCODES.has(word) ||
    CONSTANT_WORDS.has(word) ||
    PARAMETER_ATTRIBUTES.has(word) ||
    OTHER_KEYWORDS.has(word) ||
    /^(?:cc\d*|(?:c|fast|cold|tail|swift|\w+_\w+)cc|(?:amdgpu|spir|ptx)_\w+)$/.test(word)
  );
}
