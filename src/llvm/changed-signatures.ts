/** Helpers outside the builder that gained a type, lost one, or went, because pointers lost theirs. */
import { type ChangedSignature, type LlvmFunction, rows } from "./model.js";
import { words } from "./words.js";

const changed = (names: string, change: ChangedSignature, owner: LlvmFunction["owner"] = "any"): LlvmFunction[] =>
  rows(owner, "changes", names, { changed: change });

/** Those whose names only LLVM uses. */
export const CHANGED_SIGNATURES: readonly LlvmFunction[] = [
  ...changed("sortPtrAccesses", {
    oldCounts: [4],
    since: 13,
    pointer: 0,
    repair: "type after list",
    advice: "Pass the accessed element type after the pointers",
  }),
  ...changed("isConsecutivePtr", {
    oldCounts: [1],
    since: 14,
    pointer: 0,
    repair: "type before",
    advice: "Pass the accessed type before the pointer",
  }),
  ...changed("emitLoadLinked", {
    oldCounts: [3],
    since: 13,
    pointer: 1,
    repair: "type before",
    advice: "Pass the loaded type after the builder",
  }),
  ...changed("CreateColumnMajorLoad", {
    valueAt: 0,
    oldCounts: [6],
    since: 15,
    pointer: 0,
    repair: "type before",
    advice: "Pass the element type first",
  }),
  ...changed("CreateGCStatepointCall CreateGCStatepointInvoke", {
    valueAt: 2,
    since: 15,
    pointer: 2,
    repair: "callee",
    advice: "Pass the callee as a FunctionCallee, with its function type",
  }),
  ...changed(
    "getGEPReturnType",
    {
      oldCounts: [3],
      since: 17,
      repair: "drop first",
      advice: "Drop the element type, its first argument",
    },
    "GetElementPtrInst::",
  ),
  // Its result and its strides change too, in ways that are for a person.
  ...changed("getPtrStride", {
    valueAt: 1,
    since: 14,
    pointer: 1,
    advice: "Pass the accessed type before the pointer, and from LLVM 16 expect a std::optional",
  }),
  ...changed("getDeclarationForParams", {
    oldCounts: [3],
    since: 14,
    advice: "Pass the return type before the parameters",
  }),
  ...changed("areFunctionArgsABICompatible", {
    since: 14,
    advice: "Call TargetTransformInfo::areTypesABICompatible, with the types that are passed in place of the pointers",
  }),
  ...changed("ConstantFoldLoadThroughGEPConstantExpr ConstantFoldLoadThroughGEPIndices", {
    since: 14,
    advice: "It is gone: call ConstantFoldLoadFromConst with the loaded type",
  }),
  ...changed("getMallocAllocatedType getMallocType getMallocArraySize", {
    since: 14,
    advice: "It is gone, since it read the cast after the call: take the type from the accesses",
  }),
];

const ofClass = (owners: string, names: string, change: ChangedSignature) =>
  words(owners).flatMap((owner) => words(names).map((name) => ({ owner, name, change })));

/** Those whose names are common, so that the receiver's class has to be known. */
export const CHANGED_METHODS = [
  ...ofClass("RuntimePointerChecking", "insert", {
    oldCounts: [7],
    since: 15,
    pointer: 1,
    advice: "Pass the pointer's SCEV and the accessed type after the pointer, and NeedsFreeze in place of the strides",
  }),
  ...ofClass("InductionDescriptor", "getElementType", {
    since: 17,
    advice: "It is gone: a pointer induction's step counts bytes",
  }),
  ...ofClass("SCEVUnknown", "isSizeOf isAlignOf isOffsetOf", {
    since: 17,
    advice: "It is gone, since it read the type in a GEP of null: take sizes and offsets from the DataLayout",
  }),
  ...ofClass("CallSite", "setCalledFunction", {
    oldCounts: [1],
    since: 11,
    pointer: 0,
    advice: "Call CallBase::setCalledFunction, with the function type before the callee",
  }),
  ...ofClass("RandomIRBuilder", "findPointer", {
    oldCounts: [4],
    since: 17,
    advice: "Drop the sources and the predicate, which were matched against pointees",
  }),
];

/** The hooks that a back end defines. Under their old signatures they may still compile, and are never called. */
export const CHANGED_HOOKS: Readonly<Record<string, { oldCount: number; since: number; advice: string }>> = {
  emitLoadLinked: {
    oldCount: 3,
    since: 13,
    advice: "This no longer overrides LLVM's: take an IRBuilderBase &, and the loaded type after it",
  },
  areFunctionArgsABICompatible: {
    oldCount: 3,
    since: 14,
    advice: "LLVM no longer calls this: define areTypesABICompatible, which is given the types to be passed",
  },
};

const DESCRIBED_POINTEE = { since: 17, advice: "An intrinsic's pointer has no pointee: use IITDescriptor::Pointer" };

/** Fields and enumerators that went, each with its class. */
export const REMOVED_NAMES: Readonly<Record<string, { owner: string; since: number; advice: string }>> = {
  OpaquePointers: {
    owner: "Config",
    since: 17,
    advice: "This field is gone: delete it where it is true; where it is false, the code still needs typed pointers",
  },
  ...Object.fromEntries(
    words("PtrToArgument PtrToElt AnyPtrToElt").map((name) => [name, { owner: "IITDescriptor", ...DESCRIBED_POINTEE }]),
  ),
};

/** What takes the place of each typed pointer in an intrinsic's definition, from LLVM 17. */
export const TABLEGEN_TYPES: Readonly<Record<string, { oldCount?: number; successor: string }>> = {
  LLVMPointerType: { oldCount: 1, successor: "llvm_ptr_ty" },
  LLVMPointerTo: { oldCount: 1, successor: "llvm_ptr_ty" },
  LLVMPointerToElt: { oldCount: 1, successor: "llvm_ptr_ty" },
  LLVMQualPointerType: { oldCount: 2, successor: "LLVMQualPointerType<addrspace>" },
  LLVMAnyPointerType: { oldCount: 1, successor: "llvm_anyptr_ty" },
  LLVMAnyPointerToElt: { oldCount: 1, successor: "llvm_anyptr_ty" },
  llvm_ptrptr_ty: { successor: "llvm_ptr_ty" },
  llvm_ptrx86mmx_ty: { successor: "llvm_ptr_ty" },
};
