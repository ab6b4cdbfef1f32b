/** LLVM's C API. A function with no row here is judged by its name, in functions.ts. */
import { ACCESSED, at, type LlvmFunction, OPAQUE, pointerTo, rows, type Signature, scalar, UNKNOWN } from "./model.js";
import { cScalarName, SCALARS } from "./scalars.js";

const type = { returns: "Type" };
const value = { returns: "Value" };
const INT8 = scalar("Int8");

/** The form without a type, and its successor. */
function access(name: string, signature: Omit<Signature, "typedFrom" | "typelessTo">): LlvmFunction[] {
  const details = { ...value, type: signature.family === "difference" ? undefined : ACCESSED };
  const typeless = { ...signature, typedFrom: Infinity, typelessTo: Infinity, successor: `${name}2` };
  return [
    ...rows("c", "builds", name, { ...details, signature: typeless }),
    ...rows("c", "builds", `${name}2`, { ...details, signature: { ...signature, typedFrom: 0, typelessTo: 0 } }),
  ];
}

export const C_API: readonly LlvmFunction[] = [
  ...SCALARS.flatMap((name) =>
    rows("c", "constructs", `LLVM${cScalarName(name)}Type LLVM${cScalarName(name)}TypeInContext`, {
      ...type,
      type: scalar(name),
    }),
  ),
  ...rows("c", "constructs", "LLVMIntType", { ...type, type: { is: "integer", bits: 0 } }),
  ...rows("c", "constructs", "LLVMIntTypeInContext", { ...type, type: { is: "integer", bits: 1 } }),
  ...rows("c", "reads", "LLVMIntPtrType LLVMIntPtrTypeInContext", { returns: "IntegerType" }),
  ...rows("c", "constructs", "LLVMPointerType", {
    returns: "PointerType",
    role: "pointer constructor",
    type: pointerTo(at(0), at(1)),
  }),
  ...rows("c", "constructs", "LLVMPointerTypeInContext", { returns: "PointerType", type: pointerTo(OPAQUE, at(1)) }),
  ...rows("c", "constructs", "LLVMArrayType LLVMArrayType2", { ...type, type: { is: "array", of: at(0), length: 1 } }),
  ...rows("c", "constructs", "LLVMVectorType", { ...type, type: { is: "vector", of: at(0), length: 1 } }),
  ...rows("c", "constructs", "LLVMFunctionType", { ...type, type: { is: "function", from: 0 } }),
  ...rows("c", "constructs", "LLVMStructType LLVMStructTypeInContext", {
    ...type,
    type: { is: "struct", isNamed: false },
  }),
  ...rows("c", "builds", "LLVMStructCreateNamed", { ...type, type: { is: "struct", isNamed: true } }),
  ...rows("c", "builds", "LLVMStructSetBody"),
  ...rows("c", "constructs", "LLVMGetElementType", { ...type, role: "element query", type: at(0, "contained") }),
  ...rows("c", "constructs", "LLVMStructGetTypeAtIndex", { ...type, type: { ...at(0, "#"), indexedBy: 1 } }),
  ...rows("c", "constructs", "LLVMGetReturnType", { ...type, type: at(0, "result") }),
  ...rows("c", "constructs", "LLVMGetPointerAddressSpace", { returns: "unsigned", type: at(0, "space") }),
  ...rows("c", "constructs", "LLVMGetTypeKind", { returns: "unsigned" }),
  ...rows("c", "reads", "LLVMABISizeOfType LLVMStoreSizeOfType", { returns: "unsigned" }),
  ...rows("c", "changes", "LLVMSetDataLayout LLVMSetModuleDataLayout"),
  ...rows("c", "constructs", "LLVMGetTypeContext LLVMGetModuleContext LLVMGetGlobalContext", {
    returns: "LLVMContext",
  }),
  ...rows("c", "reads", "LLVMTypeOf", { ...type, type: at(0, "type") }),
  ...rows("c", "reads", "LLVMGetAllocatedType LLVMGlobalGetValueType", { ...type, type: at(0, "type", "pointee") }),
  ...rows("c", "reads", "LLVMGetParam", {
    returns: "Argument",
    type: { ...at(0, "type", "pointee", "()"), indexedBy: 1 },
  }),
  ...rows("c", "reads", "LLVMGetFirstParam", { returns: "Argument", type: at(0, "type", "pointee", "(0)") }),
  ...rows("c", "reads", "LLVMGetOperand LLVMGetCalledValue LLVMGetInitializer", value),
  ...rows("c", "reads", "LLVMGetBasicBlockParent", { returns: "Function" }),
  ...rows("c", "finds", "LLVMGetNamedFunction LLVMGetFirstFunction LLVMGetNextFunction", { returns: "Function" }),
  ...rows("c", "finds", "LLVMGetNamedGlobal LLVMGetFirstGlobal LLVMGetNextGlobal", { returns: "GlobalVariable" }),
  ...rows("c", "builds", "LLVMGetIntrinsicDeclaration", { returns: "Function" }),
  ...rows("c", "builds", "LLVMAddFunction", { returns: "Function", type: pointerTo(at(2), "layout") }),
  ...rows("c", "builds", "LLVMAddGlobal", { returns: "GlobalVariable", type: pointerTo(at(1), "layout") }),
  ...rows("c", "builds", "LLVMAddGlobalInAddressSpace", { returns: "GlobalVariable", type: pointerTo(at(1), at(3)) }),
  ...rows("c", "builds", "LLVMAddAlias", { returns: "GlobalAlias", role: "alias", type: at(1) }),
  ...rows("c", "builds", "LLVMAddAlias2", { returns: "GlobalAlias", type: pointerTo(at(1), at(2)) }),
  ...rows("c", "builds", "LLVMBuildAlloca LLVMBuildArrayAlloca", {
    returns: "AllocaInst",
    type: pointerTo(at(1), "layout"),
  }),
  ...rows("c", "builds", "LLVMBuildMalloc LLVMBuildArrayMalloc", { ...value, type: pointerTo(at(1), "zero") }),
  ...rows("c", "builds", "LLVMBuildGlobalString", {
    returns: "GlobalVariable",
    type: pointerTo({ is: "array", of: INT8 }, "zero"),
  }),
  ...rows("c", "builds", "LLVMBuildGlobalStringPtr", { ...value, type: pointerTo(INT8, "zero") }),
  ...rows("c", "builds", "LLVMConstInlineAsm LLVMGetInlineAsm", {
    returns: "InlineAsm",
    type: pointerTo(at(0), "layout"),
  }),
  ...rows("c", "builds", "LLVMBuildBitCast", { ...value, role: "bitcast", operand: 1, type: at(2) }),
  ...rows("c", "reads", "LLVMConstBitCast", { ...value, role: "bitcast", operand: 0, type: at(1) }),
  ...rows("c", "builds", "LLVMBuildPointerCast", { ...value, role: "pointer cast", operand: 1, type: at(2) }),
  ...rows("c", "reads", "LLVMConstPointerCast", { ...value, role: "pointer cast", operand: 0, type: at(1) }),
  ...rows(
    "c",
    "builds",
    `LLVMBuildIntToPtr LLVMBuildPtrToInt LLVMBuildAddrSpaceCast LLVMBuildTrunc LLVMBuildZExt LLVMBuildSExt
    LLVMBuildIntCast LLVMBuildIntCast2 LLVMBuildVAArg`,
    { ...value, type: at(2) },
  ),
  ...rows("c", "reads", "LLVMConstIntToPtr LLVMConstPtrToInt LLVMConstAddrSpaceCast", { ...value, type: at(1) }),
  ...rows("c", "constructs", "LLVMConstInt", { ...value, type: at(0), number: 1 }),
  ...rows("c", "constructs", "LLVMConstNull LLVMConstPointerNull LLVMGetUndef LLVMGetPoison", {
    ...value,
    type: at(0),
  }),
  ...rows("c", "reads", "LLVMConstNamedStruct", { ...value, type: at(0) }),
  ...rows("c", "reads", "LLVMConstArray", { ...value, type: { is: "array", of: at(0), length: 2 } }),
  ...rows("c", "reads", "LLVMConstString LLVMConstStringInContext", { ...value, type: { is: "array", of: INT8 } }),
  ...rows("c", "builds", "LLVMBuildPhi", { ...value, type: at(1) }),
  ...rows("c", "builds", "LLVMBuildSelect", { ...value, type: at(2, "type"), twin: 3 }),
  ...rows("c", "builds", "LLVMBuildExtractValue", { ...value, type: { ...at(1, "type", "#"), indexedBy: 2 } }),
  ...rows("c", "builds", "LLVMBuildInsertValue LLVMBuildAdd LLVMBuildSub LLVMBuildMul LLVMBuildAnd LLVMBuildOr", {
    ...value,
    type: at(1, "type"),
  }),
  ...rows("c", "builds", "LLVMBuildInsertElement LLVMBuildShuffleVector LLVMConstVector", {
    ...value,
    type: { is: "vector", of: UNKNOWN },
  }),
  ...rows("c", "builds", "LLVMBuildStore LLVMBuildAtomicRMW", { ...value, address: 2 }),
  ...rows("c", "builds", "LLVMBuildAtomicCmpXchg", { ...value, address: 1 }),
  ...access("LLVMBuildLoad", { family: "load", at: 1 }),
  ...access("LLVMBuildGEP", { family: "gep", at: 1, indices: "array" }),
  ...access("LLVMBuildInBoundsGEP", { family: "gep", at: 1, indices: "array" }),
  ...access("LLVMBuildStructGEP", { family: "gep", at: 1, indices: "field" }),
  ...access("LLVMConstGEP", { family: "gep", at: 0, indices: "array", since: 14 }),
  ...access("LLVMConstInBoundsGEP", { family: "gep", at: 0, indices: "array", since: 14 }),
  ...access("LLVMBuildCall", { family: "call", at: 1 }),
  ...access("LLVMBuildInvoke", { family: "call", at: 1 }),
  ...access("LLVMBuildPtrDiff", { family: "difference", at: 1, since: 14 }),
  ...rows("c", "builds", "LLVMContextSetOpaquePointers", { role: "mode switch" }),
];
