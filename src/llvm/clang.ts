/** Clang CodeGen's API. An `Address` is described as the pointer that it holds. */
import { ACCESSED, at, type LlvmFunction, OPAQUE, pointerTo, rows, scalar, type TypeRule, UNKNOWN } from "./model.js";
import { byWord, wordSet, words } from "./words.js";

const BYTES = pointerTo(scalar("Int8"), "zero");
const address = { returns: "Address" };
const SAME_SPACE = at(0, "type", "space");

export const CLANG_API: readonly LlvmFunction[] = [
  ...rows("Address::", "constructs", "Address", { ...address, role: "address", type: at(0, "type") }),
  ...rows("ConstantAddress::", "constructs", "ConstantAddress", {
    returns: "ConstantAddress",
    role: "address",
    type: at(0, "type"),
  }),
  ...rows("address", "constructs", "getPointer emitRawPointer getBasePointer", {
    returns: "Value",
    type: at("receiver", "type"),
  }),
  ...rows("address", "constructs", "getType", { returns: "PointerType", type: at("receiver", "type") }),
  ...rows("address", "constructs", "getElementType", { returns: "Type", type: at("receiver", "type", "pointee") }),
  ...rows("address", "constructs", "getAddressSpace", { returns: "unsigned", type: at("receiver", "type", "space") }),
  ...rows("address", "constructs", "getAlignment", { returns: "CharUnits" }),
  ...rows("address", "constructs", "withElementType", {
    ...address,
    type: pointerTo(at(0), at("receiver", "type", "space")),
  }),
  ...rows("address", "constructs", "getElementBitCast", {
    ...address,
    role: "element cast",
    type: pointerTo(at(0), at("receiver", "type", "space")),
  }),
  ...rows("address", "constructs", "getBitCast", { ...address, role: "element cast", type: at(0) }),
  ...rows("builder", "builds", "CreateElementBitCast", {
    ...address,
    role: "element cast",
    type: pointerTo(at(1), SAME_SPACE),
  }),
  ...rows(
    "builder",
    "builds",
    "CreateConstByteGEP CreateConstInBoundsByteGEP CreateConstArrayGEP CreateConstGEP CreateConstInBoundsGEP",
    { ...address, type: pointerTo(UNKNOWN, SAME_SPACE) },
  ),
  ...rows("clang", "builds", "EmitCastToVoidPtr", {
    returns: "Value",
    role: "byte pointer cast",
    operand: 0,
    type: pointerTo(scalar("Int8"), SAME_SPACE),
  }),
  ...rows("clang", "builds", "EmitCheckedInBoundsGEP", {
    returns: "Value",
    type: ACCESSED,
    signature: { family: "gep", at: 0, indices: "list", typedFrom: 6, typelessTo: 6, since: 14 },
  }),
  // These only fill a cache.
  ...rows("clang", "finds", "ConvertType ConvertTypeForMem convertTypeForMemory", { returns: "Type" }),
  ...rows("clang", "finds", "getTypeSize getTypeSizeInChars getTargetAddressSpace getPointerType toBits getArg"),
  ...rows("clang", "constructs", "getLLVMContext", { returns: "LLVMContext" }),
  ...rows("clang", "changes", "EmitScalarExpr EmitLoadOfScalar EmitToMemory", { returns: "Value" }),
  ...rows("clang", "finds", "getScalarVal", { returns: "Value" }),
  ...rows("clang", "finds", "getAddress getAggregateAddress GetAddrOfLocalVar", address),
  ...rows("clang", "builds", "CreateMemTemp CreateIRTemp", address),
  ...rows("clang", "builds", "CreateDefaultAlignTempAlloca", { ...address, type: pointerTo(at(0), "layout") }),
  ...rows(
    "clang",
    "changes",
    "EmitPointerWithAlignment EmitVAListRef EmitMSVAListRef EmitArrayToPointerDecay",
    address,
  ),
  ...rows("clang", "builds", "getIntrinsic", { returns: "Function" }),
  ...rows("clang", "builds", "CreateRuntimeFunction", { returns: "FunctionCallee", type: pointerTo(at(0), "layout") }),
  ...rows("clang", "builds", "CreateRuntimeVariable", { returns: "Constant", type: pointerTo(at(0), "layout") }),
];

/** The members that cache a type, and what each holds. */
export const CLANG_TYPES: ReadonlyMap<string, { readonly returns: string; readonly type: TypeRule }> = new Map<
  string,
  { returns: string; type: TypeRule }
>([
  ...words("Void Int8 Int16 Int32 Int64 Half BFloat Float Double").map(
    (name) => [`${name}Ty`, { returns: "Type", type: scalar(name) }] as const,
  ),
  ...words("IntTy CharTy IntPtrTy SizeTy PtrDiffTy").map(
    (name) => [name, { returns: "IntegerType", type: UNKNOWN }] as const,
  ),
  ...Object.entries({
    "Int8PtrTy VoidPtrTy": BYTES,
    "Int8PtrPtrTy VoidPtrPtrTy": pointerTo(BYTES, "zero"),
    "AllocaInt8PtrTy AllocaVoidPtrTy GlobalsInt8PtrTy GlobalsVoidPtrTy": pointerTo(scalar("Int8"), "unknown"),
    UnqualPtrTy: pointerTo(OPAQUE, "zero"),
  }).flatMap(([names, type]) => words(names).map((name) => [name, { returns: "PointerType", type }] as const)),
]);

/** The classes of other members of `CodeGenFunction` and its relatives, for when their headers are not at hand. */
export const CLANG_MEMBERS: ReadonlyMap<string, string> = byWord({ CGBuilderTy: "Builder", Address: "ReturnValue" });

/** Including one of these shows a file to be part of Clang CodeGen. */
export const CLANG_HEADERS = wordSet("CodeGenFunction.h CodeGenModule.h CGBuilder.h");

/** The release from which each cast of an `Address` takes the element type as its third argument. */
export const ADDRESS_CASTS_SINCE: Readonly<Record<string, number>> = {
  CreatePointerBitCastOrAddrSpaceCast: 15,
  CreateAddrSpaceCast: 19,
};
