/** LLVM's C++ API. A method with no row here is judged by its name, in functions.ts. */
import { ACCESSED, at, type LlvmFunction, OPAQUE, pointerTo, rows, type Signature, scalar, UNKNOWN } from "./model.js";
import { classOfScalar, SCALARS } from "./scalars.js";

const INT8 = scalar("Int8");
const pointerType = { returns: "PointerType" };
const getter = { ...pointerType, role: "pointer getter" } as const;
const constructing = { ...pointerType, role: "pointer constructor" } as const;

const TYPES: LlvmFunction[] = [
  ...SCALARS.flatMap((name) => {
    const details = { returns: classOfScalar(name), type: scalar(name) };
    return [
      ...rows("builder", "constructs", `get${name}Ty`, details),
      ...rows("Type::", "constructs", `get${name}Ty`, details),
      ...rows("Type::", "constructs", `get${name}PtrTy`, { ...getter, type: pointerTo(scalar(name), at(1)) }),
    ];
  }),
  ...rows("builder", "constructs", "getIntNTy", { returns: "IntegerType", type: { is: "integer", bits: 0 } }),
  ...rows("Type::", "constructs", "getIntNTy", { returns: "IntegerType", type: { is: "integer", bits: 1 } }),
  ...rows("IntegerType::", "constructs", "get", { returns: "IntegerType", type: { is: "integer", bits: 1 } }),
  ...rows("builder", "reads", "getIntPtrTy", { returns: "IntegerType" }),
  ...rows("layout", "reads", "getIntPtrType", { returns: "IntegerType" }),
  ...rows("layout", "reads", "getIndexType", { returns: "Type" }),
  ...rows("Type::", "constructs", "getIntNPtrTy", { ...getter, type: pointerTo({ is: "integer", bits: 1 }, at(2)) }),
  ...rows("builder", "constructs", "getInt8PtrTy", { ...getter, type: pointerTo(INT8, at(0)) }),
  ...rows("builder", "constructs", "getPtrTy", { ...pointerType, type: pointerTo(OPAQUE, at(0)) }),
  ...rows("type", "constructs", "getPointerTo", { ...constructing, type: pointerTo(at("receiver"), at(0)) }),
  ...rows("PointerType::", "constructs", "get getUnqual", { ...constructing, type: pointerTo(at(0), at(1)) }),
  ...rows("PointerType::", "constructs", "getWithSamePointeeType", {
    ...constructing,
    type: pointerTo(at(0, "pointee"), at(1)),
  }),
  ...rows("ArrayType::", "constructs", "get", { returns: "ArrayType", type: { is: "array", of: at(0), length: 1 } }),
  ...rows("FixedVectorType::", "constructs", "get", {
    returns: "FixedVectorType",
    type: { is: "vector", of: at(0), length: 1 },
  }),
  ...rows("VectorType::", "constructs", "get", { returns: "VectorType", type: { is: "vector", of: at(0) } }),
  ...rows("ScalableVectorType::", "constructs", "get", { returns: "VectorType", type: { is: "vector", of: at(0) } }),
  ...rows("StructType::", "constructs", "get", { returns: "StructType", type: { is: "struct", isNamed: false } }),
  ...rows("StructType::", "builds", "create", { returns: "StructType", type: { is: "struct", isNamed: true } }),
  ...rows("StructType::", "finds", "getTypeByName", { returns: "StructType" }),
  ...rows("module", "finds", "getTypeByName", { returns: "StructType" }),
  ...rows("FunctionType::", "constructs", "get", { returns: "FunctionType", type: { is: "function", from: 0 } }),
  ...rows("TypedPointerType::", "constructs", "get", { returns: "TypedPointerType" }),
  ...rows("type", "builds", "setBody"),
  // `setBody` changes the answer of these, and of a struct's `isOpaque`.
  ...rows("type", "finds", "isSized isEmptyTy"),
];

const type = { returns: "Type" };

const QUERIES: LlvmFunction[] = [
  ...rows("type", "constructs", "getPointerElementType getNonOpaquePointerElementType", {
    ...type,
    role: "pointee query",
    type: at("receiver", "pointee"),
  }),
  ...rows("type", "constructs", "getElementType getArrayElementType getContainedType", {
    ...type,
    role: "element query",
    type: { ...at("receiver", "contained"), indexedBy: 0 },
  }),
  ...rows("type", "constructs", "getStructElementType getTypeAtIndex", {
    ...type,
    type: { ...at("receiver", "#"), indexedBy: 0 },
  }),
  ...rows("type", "constructs", "getReturnType", { ...type, type: at("receiver", "result") }),
  ...rows("type", "constructs", "getParamType", { ...type, type: { ...at("receiver", "()"), indexedBy: 0 } }),
  ...rows("type", "constructs", "getScalarType", type),
  ...rows("type", "constructs", "getPointerAddressSpace getAddressSpace", {
    returns: "unsigned",
    type: at("receiver", "space"),
  }),
  ...rows("GetElementPtrInst::", "constructs", "getIndexedType getTypeAtIndex", type),
  ...rows("value", "reads", "getAddressSpace", { returns: "unsigned", type: at("receiver", "type", "space") }),
  ...rows("value", "reads", "getType getDestTy", { ...type, type: at("receiver", "type") }),
  ...rows("value", "reads", "getAllocatedType getValueType getResultElementType", {
    ...type,
    type: at("receiver", "type", "pointee"),
  }),
  ...rows("value", "reads", "getFunctionType", { returns: "FunctionType", type: at("receiver", "type", "pointee") }),
  ...rows("value", "reads", "getReturnType", { ...type, type: at("receiver", "type", "pointee", "result") }),
  ...rows("value", "reads", "getPointerOperandType", { ...type, type: pointerTo(UNKNOWN, "unknown") }),
  ...rows(
    "value",
    "reads",
    "getSourceElementType getSrcTy getParamByValType getParamStructRetType getParamElementType",
    type,
  ),
  ...rows("free", "reads", "getLoadStoreType", type),
  ...rows("value", "reads", "getArg", {
    returns: "Argument",
    type: { ...at("receiver", "type", "pointee", "()"), indexedBy: 0 },
  }),
  ...rows("value", "reads", "getPointerOperand getCalledOperand getCalledValue getRawDest getRawSource", {
    returns: "Value",
    type: pointerTo(UNKNOWN, "unknown"),
  }),
  ...rows("free", "reads", "getLoadStorePointerOperand getPointerOperand getUnderlyingObject", { returns: "Value" }),
  ...rows(
    "value",
    "reads",
    `getOperand getArgOperand getValueOperand getValOperand getIncomingValue stripPointerCasts getDest getSource
    getArraySize getCondition getReturnValue get`,
    { returns: "Value" },
  ),
  ...rows("value", "reads", "getOperandUse getArgOperandUse", { returns: "Use" }),
  ...rows("value", "reads", "getInitializer getAliasee getAggregateElement", { returns: "Constant" }),
  ...rows("value", "reads", "getCalledFunction getFunction", { returns: "Function" }),
  ...rows("value", "reads", "getModule", { returns: "Module" }),
  ...rows("value", "reads", "getName", { returns: "StringRef" }),
  ...rows("value", "reads", "arg_end", { returns: "Argument" }),
  ...rows("value", "reads", "arg_begin", { returns: "Argument", type: at("receiver", "type", "pointee", "(0)") }),
  // These take their values and types by value.
  ...rows(
    "free",
    "finds",
    "getConstantStringInfo GetStringLength isSafeToSpeculativelyExecute isInstructionTriviallyDead computeKnownBits isKnownNonZero verifyFunction",
  ),
  ...rows(
    "free",
    "builds",
    "appendToUsed appendToCompilerUsed appendToGlobalCtors appendToGlobalDtors createSanitizerCtorAndInitFunctions SplitBlock SplitEdge SplitBlockAndInsertIfThen SplitBlockAndInsertIfThenElse",
  ),
  ...rows(
    "free",
    "changes",
    "ReplaceInstWithInst DemoteRegToStack DemotePHIToStack RecursivelyDeleteTriviallyDeadInstructions",
  ),
  ...rows("value", "reads", "getContext", { returns: "LLVMContext" }),
  ...(["type", "builder", "module"] as const).flatMap((owner) =>
    rows(owner, "constructs", "getContext", { returns: "LLVMContext" }),
  ),
  ...rows("module", "constructs", "getDataLayout", { returns: "DataLayout" }),
  ...rows("module", "changes", "setDataLayout"),
  ...rows("builder", "finds", "GetInsertBlock", { returns: "BasicBlock" }),
  ...rows("module", "finds", "getGlobalVariable getNamedGlobal", { returns: "GlobalVariable" }),
  ...rows("module", "finds", "getNamedValue", { returns: "GlobalValue" }),
  ...rows("module", "finds", "getFunction", { returns: "Function" }),
  ...rows("callee", "constructs", "getCallee", { returns: "Value", type: at("receiver", "type") }),
  ...rows("callee", "constructs", "getFunctionType", {
    returns: "FunctionType",
    type: at("receiver", "type", "pointee"),
  }),
];

const value = { returns: "Value" };
const constant = { returns: "Constant" };
const converted = { type: at(1), operand: 0 };

const CASTS: LlvmFunction[] = [
  ...rows("builder", "builds", "CreateBitCast", { ...value, ...converted, role: "bitcast", takesAddress: true }),
  ...rows("ConstantExpr::", "reads", "getBitCast", { ...constant, ...converted, role: "bitcast" }),
  ...rows("builder", "builds", "CreateBitOrPointerCast", { ...value, ...converted, role: "bit or pointer cast" }),
  ...rows("builder", "builds", "CreatePointerCast", { ...value, ...converted, role: "pointer cast" }),
  ...rows("builder", "builds", "CreatePointerBitCastOrAddrSpaceCast CreateAddrSpaceCast", {
    ...value,
    ...converted,
    role: "pointer cast",
    takesAddress: true,
  }),
  ...rows("ConstantExpr::", "reads", "getPointerCast getPointerBitCastOrAddrSpaceCast", {
    ...constant,
    ...converted,
    role: "pointer cast",
  }),
  ...rows("free", "builds", "castToCStr", {
    ...value,
    operand: 0,
    role: "byte pointer cast",
    type: pointerTo(INT8, at(0, "type", "space")),
  }),
  ...rows(
    "builder",
    "builds",
    `CreateIntToPtr CreatePtrToInt CreateTrunc CreateZExt CreateSExt CreateIntCast CreateZExtOrTrunc CreateSExtOrTrunc
    CreateVAArg`,
    { ...value, type: at(1) },
  ),
  ...rows("builder", "builds", "CreateTruncOrBitCast CreateZExtOrBitCast CreateSExtOrBitCast", {
    ...value,
    ...converted,
    role: "general cast",
  }),
  ...rows("ConstantExpr::", "reads", "getIntToPtr getPtrToInt getAddrSpaceCast", { ...constant, type: at(1) }),
  ...["BitCastInst", "IntToPtrInst", "AddrSpaceCastInst", "PtrToIntInst", "ZExtInst", "SExtInst", "TruncInst"].flatMap(
    (name) => rows(`${name}::`, "builds", name, { returns: name, type: at(1) }),
  ),
  ...rows("CastInst::", "builds", "CreatePointerCast CreateBitOrPointerCast CreatePointerBitCastOrAddrSpaceCast", {
    returns: "CastInst",
    type: at(1),
  }),
  ...rows("ConstantExpr::", "reads", "getCast", { ...constant, type: at(2), operand: 1, role: "general cast" }),
  ...rows("builder", "builds", "CreateCast", { ...value, type: at(2), operand: 1, role: "general cast" }),
  ...rows("CastInst::", "builds", "Create", { returns: "CastInst", type: at(2) }),
];

function accesses(
  owner: LlvmFunction["owner"],
  names: string,
  returns: string,
  signature: Omit<Signature, "at">,
  takesAddress = false,
): LlvmFunction[] {
  const type = signature.family === "difference" ? undefined : ACCESSED;
  return rows(owner, "builds", names, { returns, type, signature: { at: 0, ...signature }, takesAddress });
}

const load = (typedFrom: number, typelessTo: number) => ({ family: "load", typedFrom, typelessTo }) as const;
const call = (typedFrom: number, typelessTo: number) => ({ family: "call", typedFrom, typelessTo }) as const;
const gep = (indices: Signature["indices"], typedFrom: number, typelessTo: number) =>
  ({ family: "gep", indices, typedFrom, typelessTo }) as const;

const ACCESSES: LlvmFunction[] = [
  ...accesses("builder", "CreateLoad", "LoadInst", load(2, 3), true),
  ...accesses("builder", "CreateDefaultAlignedLoad", "LoadInst", load(2, 3)),
  ...accesses("builder", "CreateAlignedLoad", "LoadInst", {
    ...load(3, 4),
    alignment: { after: 0, wrapper: "MaybeAlign" },
  }),
  ...accesses("builder", "CreateMaskedLoad", "CallInst", {
    ...load(4, 5),
    since: 13,
    alignment: { after: 0, wrapper: "Align" },
  }),
  ...accesses("builder", "CreateMaskedGather", "CallInst", { ...load(3, 5), since: 13 }),
  ...accesses("LoadInst::", "LoadInst", "LoadInst", { ...load(3, 7), alignment: { after: 2, wrapper: "Align" } }),
  ...accesses("builder", "CreateGEP CreateInBoundsGEP", "Value", gep("list", 3, 3), true),
  ...accesses("builder", "CreateStructGEP", "Value", gep("field", 3, 3), true),
  ...accesses("builder", "CreateConstGEP1_32 CreateConstGEP1_64 CreateConstInBoundsGEP1_64", "Value", gep(1, 3, 3)),
  ...accesses("builder", "CreateConstGEP2_64 CreateConstInBoundsGEP2_64", "Value", gep(2, 4, 4)),
  ...accesses("builder", "CreateConstInBoundsGEP1_32", "Value", gep(1, 3, 0)),
  ...accesses("builder", "CreateConstGEP2_32", "Value", gep(2, 4, 0)),
  ...accesses("builder", "CreateConstInBoundsGEP2_32", "Value", gep(2, 4, 0), true),
  ...accesses("GetElementPtrInst::", "CreateInBounds", "GetElementPtrInst", gep("list", 3, 4)),
  ...accesses("GetElementPtrInst::", "Create", "GetElementPtrInst", gep("list", 3, 0)),
  ...accesses("ConstantExpr::", "getGetElementPtr getInBoundsGetElementPtr", "Constant", gep("list", 3, 0)),
  ...accesses("builder", "CreatePtrDiff", "Value", { family: "difference", typedFrom: 3, typelessTo: 3, since: 14 }),
  ...accesses("builder", "CreateCall", "CallInst", call(2, 5)),
  ...accesses("CallInst::", "Create", "CallInst", call(2, 5)),
  ...accesses("builder", "CreateInvoke", "InvokeInst", call(4, 7)),
  ...accesses("InvokeInst::", "Create", "InvokeInst", call(4, 7)),
  ...rows("builder", "builds", "CreateStore CreateAlignedStore", { returns: "StoreInst", address: 1 }),
  ...rows("StoreInst::", "builds", "StoreInst", { returns: "StoreInst", address: 1 }),
  ...rows("builder", "builds", "CreateAtomicRMW", { returns: "AtomicRMWInst", address: 1 }),
  ...rows("builder", "builds", "CreateAtomicCmpXchg", { returns: "AtomicCmpXchgInst", address: 0 }),
];

const defined = (returns: string, operand: number | "first type") => ({
  returns,
  type: pointerTo(at(operand), "layout"),
});

const VALUES: LlvmFunction[] = [
  // The second argument is an address space only in the overload that a size follows; the solver tells them apart.
  ...rows("builder", "builds", "CreateAlloca", {
    returns: "AllocaInst",
    type: pointerTo(at(0), { ...at(1), orLayout: true }),
  }),
  ...rows("AllocaInst::", "builds", "AllocaInst", { returns: "AllocaInst", type: pointerTo(at(0), at(1)) }),
  ...rows("GlobalVariable::", "builds", "GlobalVariable", {
    returns: "GlobalVariable",
    type: pointerTo(at("first type"), "unknown"),
  }),
  ...rows("Function::", "builds", "Create", defined("Function", 0)),
  ...rows("GlobalAlias::", "builds", "create", { returns: "GlobalAlias", type: pointerTo(UNKNOWN, "unknown") }),
  ...rows("InlineAsm::", "constructs", "get", defined("InlineAsm", 0)),
  ...rows("Intrinsic::", "builds", "getDeclaration getOrInsertDeclaration", { returns: "Function" }),
  ...rows("module", "builds", "getOrInsertGlobal", { ...defined("Constant", 1), role: "folded constant" }),
  ...rows("module", "builds", "getOrInsertFunction", {
    returns: "FunctionCallee",
    role: "folded constant",
    type: pointerTo({ is: "function", from: 1 }, "layout"),
  }),
  ...rows("builder", "builds", "CreateGlobalString", {
    returns: "GlobalVariable",
    type: pointerTo({ is: "array", of: INT8 }, at(2)),
  }),
  ...rows("builder", "builds", "CreateGlobalStringPtr", {
    ...constant,
    role: "folded constant",
    type: pointerTo(INT8, at(2)),
  }),
  ...rows("builder", "builds", "CreatePHI", { returns: "PHINode", type: at(0) }),
  ...rows("PHINode::", "builds", "Create", { returns: "PHINode", type: at(0) }),
  ...rows("builder", "builds", "CreateSelect", { ...value, type: at(1, "type"), twin: 2 }),
  ...rows("SelectInst::", "builds", "Create", { returns: "SelectInst", type: at(1, "type"), twin: 2 }),
  ...rows("builder", "builds", "CreateExtractValue", { ...value, type: { ...at(0, "type", "#"), indexedBy: 1 } }),
  ...rows("builder", "builds", "CreateInsertValue CreateAdd CreateSub CreateMul CreateAnd CreateOr CreateXor", {
    ...value,
    type: at(0, "type"),
  }),
  ...rows("builder", "builds", "CreateVectorSplat CreateInsertElement CreateShuffleVector", {
    ...value,
    type: { is: "vector", of: UNKNOWN },
  }),
  ...rows("ConstantVector::", "reads", "get getSplat", { ...constant, type: { is: "vector", of: UNKNOWN } }),
  ...rows("builder", "builds", "CreateIntrinsic CreateMemCpy CreateMemSet CreateMemMove", { returns: "CallInst" }),
  ...[1, 8, 16, 32, 64].flatMap((bits) =>
    rows("builder", "constructs", `getInt${bits}`, { returns: "ConstantInt", type: scalar(`Int${bits}`), number: 0 }),
  ),
  ...rows("builder", "constructs", "getIntN", { returns: "ConstantInt", type: { is: "integer", bits: 0 }, number: 1 }),
  ...rows("builder", "constructs", "getTrue getFalse", { returns: "ConstantInt", type: scalar("Int1") }),
  ...rows("ConstantInt::", "constructs", "get getSigned", { ...constant, type: at(0), number: 1 }),
  ...rows("APInt::", "constructs", "APInt", { returns: "APInt", number: 1 }),
  ...rows("Constant::", "constructs", "getNullValue getAllOnesValue", { ...constant, type: at(0) }),
  ...["UndefValue", "PoisonValue", "ConstantPointerNull", "ConstantAggregateZero"].flatMap((name) =>
    rows(`${name}::`, "constructs", "get", { returns: name, type: at(0) }),
  ),
  ...rows("ConstantArray::", "reads", "get", { ...constant, type: at(0) }),
  ...rows("ConstantStruct::", "reads", "get", { ...constant, type: at(0) }),
  ...rows("ConstantDataArray::", "constructs", "getString", { ...constant, type: { is: "array", of: INT8 } }),
  ...rows("BasicBlock::", "builds", "Create", { returns: "BasicBlock" }),
  ...rows("value", "changes", "mutateType setAllocatedType setResultElementType mutateFunctionType", { retypes: true }),
];

const MODE: LlvmFunction[] = [
  ...rows("type", "finds", "isOpaque", { role: "mode query", answer: true }),
  ...rows("type", "constructs", "isOpaqueOrPointeeTypeMatches hasSameElementTypeAs", {
    role: "mode query",
    answer: true,
  }),
  ...rows("type", "constructs", "isOpaquePointerTy", { role: "mode query" }),
  ...rows("context", "constructs", "supportsTypedPointers", { role: "mode query", answer: false }),
  ...rows("context", "constructs", "hasSetOpaquePointersValue", { role: "mode query" }),
  ...rows("context", "builds", "setOpaquePointers enableOpaquePointers", { role: "mode switch" }),
];

export const CPP_API: readonly LlvmFunction[] = [...TYPES, ...QUERIES, ...CASTS, ...ACCESSES, ...VALUES, ...MODE];
