/** Helpers outside the builder that gained a type, lost one, or went, because pointers lost theirs. */
import { type ChangedSignature, type LlvmFunction, rows } from "./model.js";

const changed = (names: string, change: ChangedSignature): LlvmFunction[] =>
  rows("any", "changes", names, { changed: change });

export const CHANGED_SIGNATURES: readonly LlvmFunction[] = [
  ...changed("sortPtrAccesses", {
    oldCounts: [4],
    advice: "Pass the accessed element type after the pointers (from LLVM 13).",
  }),
  ...changed("isConsecutivePtr", {
    oldCounts: [1],
    advice: "Pass the accessed type before the pointer (from LLVM 14).",
  }),
  ...changed("getPtrStride", { valueAt: 1, advice: "Pass the accessed type before the pointer (from LLVM 14)." }),
  ...changed("getDeclarationForParams", {
    oldCounts: [3],
    advice: "Pass the return type before the parameters (from LLVM 14).",
  }),
  ...changed("emitAtomicUpdate", { oldCounts: [8], advice: "Pass the element type after the address (from LLVM 14)." }),
  ...changed("CreateGCStatepointCall CreateGCStatepointInvoke", {
    valueAt: 2,
    advice: "Pass the callee as a FunctionCallee, with its function type (from LLVM 15).",
  }),
  ...changed("getGEPReturnType", {
    oldCounts: [3],
    advice: "Drop the element type, its first argument (from LLVM 17).",
  }),
  ...changed("ConstantFoldLoadThroughGEPConstantExpr", {
    oldCounts: [2, 3, 4],
    advice: "It is gone from LLVM 14: call ConstantFoldLoadFromConst with the loaded type.",
  }),
  ...changed("emitLoadLinked", { oldCounts: [3], advice: "Pass the loaded type after the builder (from LLVM 13)." }),
  ...changed("CreateColumnMajorLoad", { valueAt: 0, advice: "Pass the element type first (from LLVM 15)." }),
  ...changed("getMallocAllocatedType getMallocType getMallocArraySize", {
    oldCounts: [2, 3, 4],
    advice: "It is gone from LLVM 14, since it read the cast after the call: take the type from the accesses.",
  }),
];
