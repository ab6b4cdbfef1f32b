import { words } from "./words.js";

/** A call that gained an element type. Counts and positions leave out the C API's builder argument. */
export interface Signature {
  readonly family: "load" | "gep" | "call" | "difference";
  /** The fewest arguments of the form with a type, and the most of the form without. */
  readonly typedFrom: number;
  readonly typelessTo: number;

  /** The first release that has the form with a type. */
  readonly since?: number;
}

function rows(names: string, signature: Signature): [string, Signature][] {
  return words(names).map((name) => [name, signature]);
}

/** Methods, constructors and static functions; the last are listed as `Owner::name`. */
export const CPP_SIGNATURES: ReadonlyMap<string, Signature> = new Map([
  ...rows("CreateLoad CreateDefaultAlignedLoad", { family: "load", typedFrom: 2, typelessTo: 3 }),
  ...rows("CreateAlignedLoad", { family: "load", typedFrom: 3, typelessTo: 4 }),
  ...rows("CreateMaskedLoad", { family: "load", typedFrom: 4, typelessTo: 5 }),
  ...rows("CreateMaskedGather", { family: "load", typedFrom: 3, typelessTo: 5 }),
  ...rows("LoadInst", { family: "load", typedFrom: 3, typelessTo: 7 }),
  ...rows(
    `CreateGEP CreateInBoundsGEP CreateStructGEP CreateConstGEP1_32 CreateConstGEP1_64 CreateConstInBoundsGEP1_64`,
    { family: "gep", typedFrom: 3, typelessTo: 3 },
  ),
  ...rows("CreateConstGEP2_64 CreateConstInBoundsGEP2_64", { family: "gep", typedFrom: 4, typelessTo: 4 }),
  ...rows("CreateConstInBoundsGEP1_32", { family: "gep", typedFrom: 3, typelessTo: 0 }),
  ...rows("CreateConstGEP2_32 CreateConstInBoundsGEP2_32", { family: "gep", typedFrom: 4, typelessTo: 0 }),
  ...rows("GetElementPtrInst::CreateInBounds", { family: "gep", typedFrom: 3, typelessTo: 4 }),
  ...rows("GetElementPtrInst::Create ConstantExpr::getGetElementPtr ConstantExpr::getInBoundsGetElementPtr", {
    family: "gep",
    typedFrom: 3,
    typelessTo: 0,
  }),
  ...rows("CreatePtrDiff", { family: "difference", typedFrom: 3, typelessTo: 3, since: 14 }),
  ...rows("CreateCall CallInst::Create", { family: "call", typedFrom: 2, typelessTo: 5 }),
  ...rows("CreateInvoke InvokeInst::Create", { family: "call", typedFrom: 4, typelessTo: 7 }),
]);

/** The C API's, whose successor has the same name and a `2`. */
export const C_SIGNATURES: ReadonlyMap<string, Pick<Signature, "family" | "since">> = new Map<
  string,
  Pick<Signature, "family" | "since">
>([
  ["LLVMBuildLoad", { family: "load" }],
  ["LLVMBuildGEP", { family: "gep" }],
  ["LLVMBuildInBoundsGEP", { family: "gep" }],
  ["LLVMBuildStructGEP", { family: "gep" }],
  ["LLVMConstGEP", { family: "gep", since: 14 }],
  ["LLVMConstInBoundsGEP", { family: "gep", since: 14 }],
  ["LLVMBuildCall", { family: "call" }],
  ["LLVMBuildInvoke", { family: "call" }],
  ["LLVMBuildPtrDiff", { family: "difference", since: 14 }],
]);

/** Analysis helpers whose parameters changed: how to know the old form, and what to write. */
export interface ChangedSignature {
  readonly oldCounts?: readonly number[];
  /** The position at which the old form has a value and the new one a type. */
  readonly valueAt?: number;
  readonly advice: string;
}

export const CHANGED_SIGNATURES: ReadonlyMap<string, ChangedSignature> = new Map<string, ChangedSignature>([
  ["sortPtrAccesses", { oldCounts: [4], advice: "Pass the accessed element type after the pointers (from LLVM 13)." }],
  ["isConsecutivePtr", { oldCounts: [1], advice: "Pass the accessed type before the pointer (from LLVM 14)." }],
  ["getPtrStride", { valueAt: 1, advice: "Pass the accessed type before the pointer (from LLVM 14)." }],
  ["getDeclarationForParams", { oldCounts: [3], advice: "Pass the return type before the parameters (from LLVM 14)." }],
  ["emitAtomicUpdate", { oldCounts: [8], advice: "Pass the element type after the address (from LLVM 14)." }],
  ...words("CreateGCStatepointCall CreateGCStatepointInvoke").map(
    (name) =>
      [
        name,
        { valueAt: 2, advice: "Pass the callee as a FunctionCallee, with its function type (from LLVM 15)." },
      ] as const,
  ),
  ["getGEPReturnType", { oldCounts: [3], advice: "Drop the element type, its first argument (from LLVM 17)." }],
  [
    "ConstantFoldLoadThroughGEPConstantExpr",
    { oldCounts: [2, 3, 4], advice: "It is gone from LLVM 14: call ConstantFoldLoadFromConst with the loaded type." },
  ],
]);

/** Questions about the pointer mode, with the answer once pointers are opaque. */
export const MODE_ANSWERS: Readonly<Record<string, string>> = {
  isOpaque: "true",
  isOpaqueOrPointeeTypeMatches: "true",
  hasSameElementTypeAs: "true",
  supportsTypedPointers: "false",
};
